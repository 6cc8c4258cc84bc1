import { ownValue } from "@kubekinds/runtime/internal";
import { lowerPackage } from "../../lower/index.js";
import type { LoweredType } from "../../lower/schema.js";
import { Expression, literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, validatorName } from "../target.js";
import { typeComment } from "./jsdoc.js";
import { PresentFields } from "./present-fields.js";

/** A List also has the class of its items, which may be declared after it. */
function factsOf({ kind }: LoweredType, types: readonly LoweredType[]): string {
  const isItem = (other: LoweredType): boolean =>
    other.kind?.kind === kind?.listOf && other.kind?.apiVersion === kind?.apiVersion;
  const item = kind?.listOf && types.find(isItem);
  return literal({ ...kind?.facts, itemClass: item ? new Expression(`() => ${item.title}`) : undefined });
}

/** The declared type of a class, and the call that makes it. */
function definition(type: LoweredType, facts: string, aloneRule: string | undefined): [string, string] {
  const { title, kind, custom, decodeAs } = type;
  const data = `types.I${title}`;
  const validator = `validators.${validatorName(title)}`;
  if (kind) {
    const typeArguments = `${data}, ${kind.plural ? literal(kind.plural) : "undefined"}`;
    const root = custom ? `(value, report) => internal.withPrevious(value, report, ${validator})` : validator;
    const args = [literal(kind.apiVersion), literal(kind.kind), root, facts];
    const { entry, since, until, deprecatedSince } = kind.facts;
    const define = entry && (since ?? until ?? deprecatedSince) === undefined ? "defineStableKind" : "defineKindClass";
    const stored = kind.plural ? `, ${title}.StoredData` : "";
    return [
      `KindClass<${typeArguments}${stored}>`,
      `${define}<${typeArguments}>(${args.join(", ")})${stored && " as never"}`,
    ];
  }
  const check = aloneRule
    ? `(value, report) => ${validator}(value, report) && internal.apply(value as never, report, validators.${aloneRule})`
    : validator;
  const call = `<${data}>(${literal(title)}, ${check}${custom ? ", true" : ""})`;
  return decodeAs === "struct"
    ? [`ModelClass<${data}>`, `defineType${call}`]
    : [`Checker<${data}>`, `defineValue${call}`];
}

/** The types that are written as members of a kind's class. */
function memberTypes(type: LoweredType, present: PresentFields): string {
  const { title, kind } = type;
  const data = `types.I${title}`;
  const storedForm = [data, !!kind?.namespaced, present.ofKind(type) ?? "unknown"];
  return [
    `export declare namespace ${title} {`,
    "  /** Part of one, for a patch, a server-side apply or a status. */",
    `  type Partial = runtime.DeepPartial<${data}>;`,
    ...(kind?.plural ? [`  interface StoredData extends runtime.StoredForm<${storedForm.join(", ")}> {}`] : []),
    "}",
  ].join("\n");
}

function declaration(type: LoweredType, facts: string, aloneRule: string | undefined, present: PresentFields): string {
  const { title, decodeAs, kind, aliases = [] } = type;
  const [classType, call] = definition(type, facts, aloneRule);
  const instance = `runtime.Instance<types.I${title}${kind?.plural ? `, never, ${title}.StoredData` : ""}>`;
  return [
    `${typeComment(type)}export const ${title}: runtime.${classType} = /*#__PURE__*/ internal.${call};`,
    `export type ${title} = ${decodeAs === "struct" ? instance : `types.I${title}`};`,
    ...(kind && !kind.listOf ? [memberTypes(type, present)] : []),
    ...aliases.map((alias) => `export { ${title} as ${alias} };`),
    "",
  ].join("\n");
}

/** A package's main module. Imports are namespaces in lower case, so that no class can have the name of one. */
export function emitClasses(target: EmitTarget, validatorsModule = "./validators.js"): string {
  const { apiPackage, library, aloneRules } = target;
  const present = new PresentFields(target);
  const lowered = lowerPackage(apiPackage, library);
  const types = lowered.map(({ type }) => type);
  return [
    `// ${GENERATED_NOTICE}`,
    'import type * as runtime from "@kubekinds/runtime";',
    'import * as internal from "@kubekinds/runtime/internal";',
    'import type * as types from "./types.js";',
    `import * as validators from "${validatorsModule}";\n`,
    'export type * from "./types.js";\n',
    ...lowered.map(({ name, type }) => declaration(type, factsOf(type, types), ownValue(aloneRules, name), present)),
    present.declarations(),
  ].join("\n");
}
