// Spells shapes as JSON Schema. A named type has a definition for each leeway that it is met with. Definitions take
// null, as most fields do, and the few references that do not say so.
import { naming } from "../../input-error.js";
import { type Library, minorOf, type Target } from "../../model/library.js";
import type { Schema } from "../../model/schema.js";
import { sortedByKey, withoutUndefined } from "../../model/visit.js";
import type { Demands } from "../shapes/demands.js";
import { portableDemands, TEXT_PATTERNS } from "../shapes/portable.js";
import type { Scalar } from "../shapes/scalars.js";
import { type Field, type Leeway, type Struct, shapeOf, type Value } from "../shapes/shape.js";
import { UniqueNames } from "../shapes/unique-names.js";
import { demandsSchema, type Subject, UNKNOWN } from "./demands.js";
import { both, fieldSchemas, type JsonSchema, type JsonType, NULL, typed } from "./keywords.js";

type Shape = Struct | Value;

const INT32 = { type: "integer", minimum: -(2 ** 31), maximum: 2 ** 31 - 1 } as const;
const INT64 = { type: "integer", minimum: -(2 ** 63), maximum: 2 ** 63 } as const;

/** The forms that each scalar may take. */
const SCALARS: Record<Scalar, ({ type: JsonType } & Demands)[]> = {
  string: [{ type: "string" }],
  boolean: [{ type: "boolean" }],
  number: [{ type: "number" }],
  int32: [INT32],
  int64: [INT64],
  int32OrString: [INT32, { type: "string" }],
  int64OrString: [INT64, { type: "string" }],
  quantity: [{ type: "string", pattern: TEXT_PATTERNS.quantity }, { type: "number" }],
  time: [{ type: "string", pattern: TEXT_PATTERNS.time }],
  microTime: [{ type: "string", pattern: TEXT_PATTERNS.microTime }],
  bytes: [{ type: "string", pattern: TEXT_PATTERNS.bytes }],
  any: [],
};

function scalarSchema(scalar: Scalar, nullable: boolean | undefined, demands: Demands | undefined): JsonSchema {
  const forms = SCALARS[scalar];
  const [first] = forms;
  if (!first) return nullable ? {} : { not: NULL };
  if (forms.length > 1) return { anyOf: nullable ? [...forms, NULL] : forms };
  // A bound of the field's own stands in for that of its width.
  const { minimum = -Infinity, maximum = Infinity } = demands ?? {};
  return {
    ...first,
    ...typed(first.type, nullable),
    minimum: minimum >= (first.minimum ?? 0) ? undefined : first.minimum,
    maximum: maximum <= (first.maximum ?? 0) ? undefined : first.maximum,
  };
}

function jsonTypeOf(shape: Shape): JsonType | undefined {
  switch (shape.sort) {
    case "struct":
    case "map":
      return "object";
    case "list":
      return "array";
    case "enum":
      return typeof shape.values[0] === "number" ? "integer" : (typeof shape.values[0] as JsonType);
    case "scalar":
      return SCALARS[shape.scalar].length === 1 ? SCALARS[shape.scalar][0]?.type : undefined;
  }
}

/** What editors show. */
export function annotations({ description, since, until, deprecated, default: fallback }: Schema): JsonSchema {
  const releases = [since && `Since Kubernetes ${since}.`, until && `Gone in Kubernetes 1.${minorOf(until) + 1}.`];
  const text = [description, ...releases].filter(Boolean).join("\n\n");
  return withoutUndefined({ description: text || undefined, deprecated, default: fallback });
}

interface Definition {
  name: string;
  target: Target;
  shape: Shape;
  fields: Map<string, Field>;
  /** Spelt when a document first needs it. */
  spelt?: Spelt;
}

/** A schema with the definitions that it refers to. */
interface Spelt {
  schema: JsonSchema;
  uses: Set<Definition>;
}

/** The definitions of one run. Its documents share them, so each is spelt once. */
export class Definitions {
  readonly #byKey = new Map<string, Definition>();
  readonly #names = new UniqueNames();
  #uses = new Set<Definition>();

  constructor(readonly library: Library) {}

  #definition(target: Target, leeway: Leeway = {}): Definition {
    const { owner, name, type } = target;
    const isPlainScalar = !type.properties && !type.enum && /^(quantity|int-or-string|.*time)$/.test(type.format ?? "");
    const { decoded, open }: Leeway = isPlainScalar ? {} : leeway;
    const key = JSON.stringify([owner.name, name, !!decoded, open]);
    let definition = this.#byKey.get(key);
    if (!definition) {
      const words = [owner.name.replaceAll("/", "."), name, decoded && "decoded", open && "open"];
      const shape = shapeOf(target, this.library, { decoded, open });
      const fields = new Map(shape.sort === "struct" ? shape.fields.map((field) => [field.name, field]) : []);
      definition = { name: this.#names.claim(words.filter(Boolean).join(".")), target, shape, fields };
      this.#byKey.set(key, definition);
    }
    return definition;
  }

  #subject(start: Shape): Subject {
    let shape = start;
    let fields: Map<string, Field> | undefined;
    while (shape.sort === "ref") ({ shape, fields } = this.#definition(shape.target, shape));
    const resolved = shape;
    const entry = resolved.sort === "struct" ? resolved.others : "entry" in resolved ? resolved.entry : undefined;
    const entrySubject = (): Subject => (entry ? this.#subject(entry) : UNKNOWN);
    return {
      type: jsonTypeOf(resolved),
      entry: entrySubject,
      field: (name) => {
        fields ??= new Map(resolved.sort === "struct" ? resolved.fields.map((field) => [field.name, field]) : []);
        const field = fields.get(name);
        return field ? { ...this.#subject(field.value), keepsNull: field.schema.nullable } : entrySubject();
      },
    };
  }

  /** A reference to a type, for the document being written. */
  reference(target: Target, leeway?: Leeway): JsonSchema {
    const definition = this.#definition(target, leeway);
    this.#uses.add(definition);
    return { $ref: `#/definitions/${definition.name}` };
  }

  #struct({ fields, others }: Struct, nullable: boolean | undefined, isRoot: boolean): JsonSchema {
    const fieldSchema = ({ value, fixed, schema }: Field): JsonSchema => ({
      ...annotations(schema),
      ...(isRoot && fixed ? { type: "string", enum: [fixed] } : this.#value(value)),
    });
    const required = fields.filter((field) => field.required || (isRoot && field.fixed)).map(({ name }) => name);
    return {
      ...typed("object", nullable),
      required: required.length > 0 ? required : undefined,
      ...fieldSchemas(fields.map((field) => [field.name, fieldSchema(field)])),
      additionalProperties: others ? this.#value(others) : false,
    };
  }

  #bare(shape: Shape, nullable: boolean | undefined, isRoot: boolean): JsonSchema {
    switch (shape.sort) {
      case "struct":
        return this.#struct(shape, nullable, isRoot);
      case "scalar":
        return scalarSchema(shape.scalar, nullable, shape.demands);
      case "enum":
        return {
          ...typed(jsonTypeOf(shape) as JsonType, nullable),
          enum: [...shape.values, ...(nullable ? [null] : [])],
        };
      case "list":
        return { ...typed("array", nullable), items: this.#value(shape.entry) };
      case "map":
        return { ...typed("object", nullable), additionalProperties: this.#value(shape.entry) };
      case "union":
        return { anyOf: [...shape.options.map((option) => this.#value(option)), ...(nullable ? [NULL] : [])] };
      case "ref": {
        const reference = this.reference(shape.target, shape);
        if (nullable && !shape.demands) return reference;
        // Draft 7 ignores the keywords beside a $ref.
        const { type } = this.#subject(shape);
        return { ...(type ? typed(type, nullable) : !nullable && { not: NULL }), allOf: [reference] };
      }
    }
  }

  #spell(shape: Shape, nullable: boolean | undefined, isRoot = false): JsonSchema {
    const bare = withoutUndefined(this.#bare(shape, nullable, isRoot));
    const demands = portableDemands(shape.demands);
    return demands ? both(bare, demandsSchema(demands, this.#subject(shape), !!nullable)) : bare;
  }

  #value(value: Value): JsonSchema {
    return this.#spell(value, value.nullable);
  }

  #named({ target, shape }: Definition, isRoot: boolean): JsonSchema {
    const { owner, name, type } = target;
    const { default: _default, ...told } = annotations(type);
    return naming(`${owner.name} ${name}`, () => ({ title: name, ...told, ...this.#spell(shape, !isRoot, isRoot) }));
  }

  /** A kind at the top of a manifest, for the document being written. */
  root(target: Target): JsonSchema {
    return this.#named(this.#definition(target), true);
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
      definition.spelt ??= this.#recording(() => this.#named(definition, false));
      definitions[definition.name] = definition.spelt.schema;
      for (const used of definition.spelt.uses) reached.add(used);
    }
    return { $schema: "http://json-schema.org/draft-07/schema#", ...schema, definitions: sortedByKey(definitions) };
  }
}
