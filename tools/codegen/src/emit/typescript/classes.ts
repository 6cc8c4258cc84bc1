import { kindFacts } from "../../lower/kind-facts.js";
import type { NamedType } from "../../model/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, validatorName } from "../target.js";
import { typeComment } from "./jsdoc.js";

/** The declared type of a class, and the call that makes it. */
function definition(name: string, type: NamedType, { apiPackage, library }: EmitTarget): [string, string] {
  const data = `types.I${name}`;
  const validator = `validators.${validatorName(name)}`;
  if (type.kind) {
    const { apiVersion, kind, plural } = type.kind;
    const typeArguments = `<${data}, ${plural ? literal(plural) : "undefined"}>`;
    const root =
      apiPackage.decoding === "crd"
        ? `(value, report) => internal.withPrevious(value, report, ${validator})`
        : validator;
    const facts = literal(kindFacts(type, apiPackage, library));
    return [
      `KindClass${typeArguments}`,
      `defineKind${typeArguments}(${literal(apiVersion)}, ${literal(kind)}, ${root}, ${facts})`,
    ];
  }
  const call = `<${data}>(${literal(name)}, ${validator}${apiPackage.decoding === "crd" ? ", true" : ""})`;
  return type.properties ? [`ModelClass<${data}>`, `defineType${call}`] : [`Checker<${data}>`, `defineValue${call}`];
}

/** A package's main module. Imports are namespaces in lower case, so that no class can have the name of one. */
export function emitClasses(target: EmitTarget, validatorsModule = "./validators.js"): string {
  const { apiPackage, library } = target;
  const classes = Object.entries(apiPackage.types).map(([name, type]) => {
    const [classType, call] = definition(name, type, target);
    return [
      `${typeComment(type, apiPackage, library)}export const ${name}: runtime.${classType} = /*#__PURE__*/ internal.${call};`,
      `export type ${name} = ${type.properties ? `runtime.Instance<types.I${name}>` : `types.I${name}`};\n`,
    ].join("\n");
  });
  return [
    `// ${GENERATED_NOTICE}`,
    'import type * as runtime from "@kubekinds/runtime";',
    'import * as internal from "@kubekinds/runtime/internal";',
    'import type * as types from "./types.js";',
    `import * as validators from "${validatorsModule}";\n`,
    'export type * from "./types.js";\n',
    ...classes,
  ].join("\n");
}
