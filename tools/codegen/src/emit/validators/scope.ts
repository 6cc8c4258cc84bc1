import { inliner } from "../../model/inline.js";
import { resolveRef } from "../../model/library.js";
import type { Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, shippedSpecifier } from "../target.js";

/** Ajv's name for a validator's second parameter. Ours receive the report in it. */
export const REPORT = "valCxt";

export function validatorName(typeName: string): string {
  return `validate${typeName}`;
}

/** The module that a package's validators are written into: its imports and its shared constants. */
export class Scope {
  /** Local names, by module and exported name. */
  readonly imports: Map<string, Map<string, string>> = new Map();
  /** Names by expression. An expression comes after those that it uses. */
  readonly constants: Map<string, string> = new Map();
  /** What a user should know of, such as a CEL rule that was left out. */
  readonly warnings: Set<string> = new Set();
  readonly #inline: ReturnType<typeof inliner>;
  #aliases = 0;

  constructor(readonly target: EmitTarget) {
    this.#inline = inliner(target.library);
  }

  get isCustom(): boolean {
    return this.target.apiPackage.decoding === "crd";
  }

  #import(specifier: string, name: string, localName: () => string): string {
    const names = this.imports.get(specifier) ?? new Map<string, string>();
    this.imports.set(specifier, names);
    if (!names.has(name)) names.set(name, localName());
    return names.get(name) as string;
  }

  /** Imports under a name that nothing else in the module has. */
  foreign(specifier: string, name: string): string {
    return this.#import(specifier, name, () => `${name}$${++this.#aliases}`);
  }

  runtime(name: string): string {
    return this.#import("@kubekinds/runtime/internal", name, () => name);
  }

  crdRuntime(name: string): string {
    return this.foreign("@kubekinds/crd-runtime", name);
  }

  /** A rule that resources of any package need. */
  metadataRule(name: string): string {
    return this.target.ruleSpecifier
      ? this.rule(name)
      : this.foreign(shippedSpecifier("apimachinery", "validators"), name);
  }

  rule(name: string): string {
    if (!this.target.ruleSpecifier)
      throw new Error(`${this.target.apiPackage.name} names the rule ${name}, but has no rules`);
    return this.foreign(this.target.ruleSpecifier(name), name);
  }

  validator(ref: string): string {
    const { apiPackage, library, specifier } = this.target;
    const { owner, name } = resolveRef(ref, apiPackage, library);
    return owner === apiPackage
      ? validatorName(name)
      : this.foreign(specifier(owner.name, "validators"), validatorName(name));
  }

  /** Puts a pure expression at module level, once however often it is asked for. */
  constant(expression: string): string {
    if (!this.constants.has(expression)) this.constants.set(expression, `shared${this.constants.size}`);
    return this.constants.get(expression) as string;
  }

  data(value: unknown): string {
    return typeof value === "object" && value !== null ? this.constant(literal(value)) : literal(value);
  }

  /** Calls a runtime helper on the value in hand. Trailing arguments that are undefined are left out. */
  call(helper: string, ...extras: (string | number | boolean | undefined)[]): string {
    const given = extras.slice(0, extras.findLastIndex((extra) => extra !== undefined) + 1);
    return `${this.runtime(helper)}(${["value", REPORT, ...given.map((extra) => extra ?? "void 0")].join(", ")})`;
  }

  /** A check of `value` as a function. */
  asFunction(check: string): string {
    const alone = check.slice(0, check.indexOf("("));
    return check === `${alone}(value, ${REPORT})` ? alone : this.constant(`(value, ${REPORT}) => ${check}`);
  }

  inlined(schema: Schema): Schema {
    return this.#inline(schema, this.target.apiPackage);
  }
}

/** Joins checks that each run only if those before it passed. */
export function allOf(checks: readonly (string | undefined | false)[]): string {
  return checks.filter(Boolean).join(" && ") || "true";
}
