// The definitions of one run: one for each named type and each relaxation that it is met with. A run's documents share
// them, so each is spelt once.
import { naming } from "../../input-error.js";
import { type LoweredTarget, lowerRef } from "../../lower/index.js";
import type { LoweredType, Relaxation } from "../../lower/schema.js";
import { atSchemaLevel } from "../../lower/schema-level.js";
import type { Library } from "../../model/library.js";
import type { ApiPackage } from "../../model/schema.js";
import { sortedByKey } from "../../model/visit.js";
import { UniqueNames } from "../unique-names.js";
import { FIELDLESS, FIELDLESS_NAME, type JsonSchema } from "./keywords.js";
import { namedSchema, type References } from "./structure.js";

/** A schema with the definitions that it refers to. */
interface Spelt {
  schema: JsonSchema;
  uses: Set<Definition>;
}

interface Definition {
  name: string;
  /** Spelt when a document first needs it. */
  spell: () => JsonSchema;
  spelt?: Spelt;
}

type TypeDefinition = Definition & { type: LoweredType };

/** Relaxing these changes nothing, so they need no second definition. */
const ALWAYS_DECODED = /^(quantity|time|microTime|int(32|64)OrString)$/;

export class Definitions {
  readonly #byKey = new Map<string, TypeDefinition>();
  readonly #names = new UniqueNames([FIELDLESS_NAME]);
  readonly #fieldless: Definition = { name: FIELDLESS_NAME, spell: () => FIELDLESS };
  #uses = new Set<Definition>();

  constructor(readonly library: Library) {}

  #definition(target: LoweredTarget, wanted: Relaxation = {}): TypeDefinition {
    const { owner, name } = target;
    const relaxation = ALWAYS_DECODED.test(target.type.decodeAs ?? "") && !target.type.enum ? {} : wanted;
    const { decodeOnly, preserveUnknownAt } = relaxation;
    const key = JSON.stringify([owner.name, name, decodeOnly, preserveUnknownAt]);
    let definition = this.#byKey.get(key);
    if (!definition) {
      const words = [owner.name.replaceAll("/", "."), name, decodeOnly && "decoded", preserveUnknownAt && "open"];
      const type = atSchemaLevel(target.type, relaxation);
      const spell = (): JsonSchema => this.#named(owner, type, false);
      definition = { name: this.#names.claim(words.filter(Boolean).join(".")), type, spell };
      this.#byKey.set(key, definition);
    }
    return definition;
  }

  #use(definition: Definition): JsonSchema {
    this.#uses.add(definition);
    return { $ref: `#/definitions/${definition.name}` };
  }

  #named(owner: ApiPackage, type: LoweredType, isRoot: boolean): JsonSchema {
    const definitionOf = ($ref: string, relaxation?: Relaxation): TypeDefinition =>
      this.#definition(lowerRef($ref, owner, this.library), relaxation);
    const references: References = {
      resolve: ($ref, relaxation) => definitionOf($ref, relaxation).type,
      use: ($ref, relaxation) => this.#use(definitionOf($ref, relaxation)),
      useFieldless: () => this.#use(this.#fieldless),
    };
    return naming(`${owner.name} ${type.title}`, () => namedSchema(type, isRoot, references));
  }

  /** A reference to a type, for the document being written. */
  reference(target: LoweredTarget): JsonSchema {
    return this.#use(this.#definition(target));
  }

  /** A kind at the top of a manifest, for the document being written. */
  root(target: LoweredTarget): JsonSchema {
    return this.#named(target.owner, this.#definition(target).type, true);
  }

  #recording(write: () => JsonSchema): Spelt {
    this.#uses = new Set();
    return { schema: write(), uses: this.#uses };
  }

  /** A self-contained document: what `write` gives, and every definition that it reaches. */
  document(write: () => JsonSchema): JsonSchema {
    const { schema, uses: reached } = this.#recording(write);
    const definitions: Record<string, JsonSchema> = {};
    for (const definition of reached) {
      definition.spelt ??= this.#recording(definition.spell);
      definitions[definition.name] = definition.spelt.schema;
      for (const used of definition.spelt.uses) reached.add(used);
    }
    return { $schema: "http://json-schema.org/draft-07/schema#", ...schema, definitions: sortedByKey(definitions) };
  }
}
