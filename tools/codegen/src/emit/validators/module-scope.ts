import { _, type Code, Name } from "ajv/dist/core.js";
import { inliner } from "../../model/library.js";
import type { Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, shippedSpecifier } from "../target.js";
import { REPORT, VALUE } from "./code.js";

/** The module that a package's validators are written into: its imports and its shared constants. */
export class ModuleScope {
  /** Local names, by module and exported name. */
  readonly imports: Map<string, Map<string, Name>> = new Map();
  /** Names by expression. An expression comes after those that it uses. */
  readonly constants: Map<string, Name> = new Map();
  /** What a user should know of, such as a CEL rule that was left out. */
  readonly warnings: Set<string> = new Set();
  readonly #inline: ReturnType<typeof inliner>;
  #aliases = 0;

  constructor(readonly target: EmitTarget) {
    this.#inline = inliner(target.library);
  }

  #import(specifier: string, name: string, localName: () => string): Name {
    const names = this.imports.get(specifier) ?? new Map<string, Name>();
    this.imports.set(specifier, names);
    if (!names.has(name)) names.set(name, new Name(localName()));
    return names.get(name) as Name;
  }

  /** Imports under a name that nothing else in the module has. */
  foreign(specifier: string, name: string): Name {
    return this.#import(specifier, name, () => `${name}$${++this.#aliases}`);
  }

  runtime(name: string): Name {
    return this.#import("@kubekinds/runtime/internal", name, () => name);
  }

  crdRuntime(name: string): Name {
    return this.foreign("@kubekinds/crd-runtime", name);
  }

  /** One of apimachinery's rules, which resources of any package need. */
  metadataRule(name: string): Name {
    return this.target.ruleSpecifier
      ? this.rule(name)
      : this.foreign(shippedSpecifier("apimachinery", "validators"), name);
  }

  rule(name: string): Name {
    if (!this.target.ruleSpecifier)
      throw new Error(`${this.target.apiPackage.name} names the rule ${name}, but has no rules`);
    return this.foreign(this.target.ruleSpecifier(name), name);
  }

  /** Puts a pure expression at module level, once however often it is asked for. */
  constant(expression: Code | string): Name {
    const text = String(expression);
    if (!this.constants.has(text)) this.constants.set(text, new Name(`shared${this.constants.size}`));
    return this.constants.get(text) as Name;
  }

  /** Any JSON value. */
  data(value: unknown): Code {
    if (typeof value === "bigint" || (typeof value === "object" && value !== null))
      return this.constant(literal(value));
    return _`${value as string | number | boolean | null}`;
  }

  /** A check of `subject` as a validator. One that only calls a validator is that validator. */
  asValidator(check: Code, subject: Name = VALUE): Name {
    const [, callee, args] = /^([\w$]+)\(([\w, ]+)\)$/.exec(String(check)) ?? [];
    const parameters = `${subject}, ${REPORT}`;
    return callee && args === parameters ? new Name(callee) : this.constant(`(${parameters}) => ${check}`);
  }

  /** A schema of the model with no references, as a CRD would spell it. */
  inlined(schema: Schema): Schema {
    return this.#inline(schema, this.target.apiPackage);
  }
}
