import { ownValue } from "@kubekinds/runtime/internal";
import { lowerPackage } from "../../lower/index.js";
import type { LoweredType } from "../../lower/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, validatorName } from "../target.js";
import { typeComment } from "./jsdoc.js";

/**
 * The runtime's types that the compiler infers for a user's variables. Under pnpm the user cannot import the runtime, so
 * a declaration file must be able to name them through this module. No generated name starts with an underscore.
 */
const INFERRED_TYPES: string[] = [
  "Checker",
  "CheckOptions",
  "DeepPartial",
  "Instance",
  "Issue",
  "KindClass",
  "KindFields",
  "Model",
  "ModelClass",
];

/** The declared type of a class, and the call that makes it. */
function definition({ title, kind, custom, decodeAs }: LoweredType, aloneRule: string | undefined): [string, string] {
  const data = `types.I${title}`;
  const validator = `validators.${validatorName(title)}`;
  if (kind) {
    const typeArguments = `<${data}, ${kind.plural ? literal(kind.plural) : "undefined"}>`;
    const root = custom ? `(value, report) => internal.withPrevious(value, report, ${validator})` : validator;
    const args = [literal(kind.apiVersion), literal(kind.kind), root, literal(kind.facts)];
    const { entry, since, until, deprecatedSince } = kind.facts;
    const define = entry && (since ?? until ?? deprecatedSince) === undefined ? "defineStableKind" : "defineKind";
    return [`KindClass${typeArguments}`, `${define}${typeArguments}(${args.join(", ")})`];
  }
  const check = aloneRule
    ? `(value, report) => ${validator}(value, report) && internal.apply(value as never, report, validators.${aloneRule})`
    : validator;
  const call = `<${data}>(${literal(title)}, ${check}${custom ? ", true" : ""})`;
  return decodeAs === "struct"
    ? [`ModelClass<${data}>`, `defineType${call}`]
    : [`Checker<${data}>`, `defineValue${call}`];
}

function declaration(type: LoweredType, aloneRule: string | undefined): string {
  const { title, decodeAs, kind, aliases = [] } = type;
  const [classType, call] = definition(type, aloneRule);
  const partial = `  /** Part of one, for a patch, a server-side apply or a status. */\n  type Partial = runtime.DeepPartial<types.I${title}>;`;
  return [
    `${typeComment(type)}export const ${title}: runtime.${classType} = /*#__PURE__*/ internal.${call};`,
    `export type ${title} = ${decodeAs === "struct" ? `runtime.Instance<types.I${title}>` : `types.I${title}`};`,
    ...(kind && !kind.listOf ? [`export declare namespace ${title} {\n${partial}\n}`] : []),
    ...aliases.map((alias) => `export { ${title} as ${alias} };`),
    "",
  ].join("\n");
}

/** A package's main module. Imports are namespaces in lower case, so that no class can have the name of one. */
export function emitClasses(
  { apiPackage, library, aloneRules }: EmitTarget,
  validatorsModule = "./validators.js",
): string {
  return [
    `// ${GENERATED_NOTICE}`,
    'import type * as runtime from "@kubekinds/runtime";',
    'import * as internal from "@kubekinds/runtime/internal";',
    'import type * as types from "./types.js";',
    `import * as validators from "${validatorsModule}";\n`,
    `export type { ${INFERRED_TYPES.map((name) => `${name} as _${name}`).join(", ")} } from "@kubekinds/runtime";`,
    'export type * from "./types.js";\n',
    ...lowerPackage(apiPackage, library).map(({ name, type }) => declaration(type, ownValue(aloneRules, name))),
  ].join("\n");
}
