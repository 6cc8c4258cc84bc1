import type { Code, CodeGen, Name } from "ajv/dist/core.js";
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import type { Argument, Check } from "./code.js";
import type { ModuleScope } from "./module-scope.js";

/** One schema as Ajv walks it. */
export interface Site {
  schema: LoweredSchema & Partial<LoweredType>;
  /** The variable that holds the value. */
  data: Name;
  /** Writes statements into the validator of the named type. */
  gen: CodeGen;
  scope: ModuleScope;
  /** What the keywords before this one gave. The first is the check of the value's type. */
  checks: Code[];
  /** A call of a helper of the runtime, with the value and the report before `args`. */
  call(helper: string, ...args: Argument[]): Code;
  /** Has Ajv walk a subschema, and gives its checks of `VALUE`. */
  subschema(part: LoweredSchema): Code;
  /** The validator that a `$ref` names. */
  resolve(ref: string): Name;
}

/** Keywords apply in the order in which they are listed. Each check that one gives runs if all before it passed. */
export interface Keyword {
  /** It applies once, if the schema has any of these. */
  keywords: [keyof LoweredType, ...(keyof LoweredType)[]];
  check(site: Site): Check | Check[];
}
