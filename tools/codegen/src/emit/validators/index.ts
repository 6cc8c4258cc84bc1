import type { Validator } from "@kubekinds/runtime/internal";
import { naming } from "../../input-error.js";
import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE } from "../target.js";
import { compileStandalone } from "./ajv.js";
import { validatorBody } from "./named-type.js";
import { Scope, validatorName } from "./scope.js";

function compile(target: EmitTarget, format: "esm" | "cjs"): { scope: Scope; functions: string; constants: string } {
  const scope = new Scope(target);
  const { name: packageName, types } = target.apiPackage;
  const bodies = Object.entries(types).map(([name, type]): [string, string] => [
    validatorName(name),
    naming(`${packageName} ${name}`, () => validatorBody(type, scope)),
  ]);
  const constants = [...scope.constants].map(([expression, name]) => `const ${name} = ${expression};`).join("\n");
  return { scope, functions: compileStandalone(new Map(bodies), format), constants };
}

/** A package's validators as the text of a JavaScript module, with what the user should be warned of. */
export function emitValidators(target: EmitTarget): { code: string; warnings: string[] } {
  const { scope, functions, constants } = compile(target, "esm");
  const imports = [...scope.imports].map(([specifier, names]) => {
    const bindings = [...names].map(([name, localName]) => (name === localName ? name : `${name} as ${localName}`));
    return `import { ${bindings.sort().join(", ")} } from ${literal(specifier)};`;
  });
  return {
    code: [`// ${GENERATED_NOTICE}`, ...imports, functions, constants, ""].join("\n"),
    warnings: [...scope.warnings],
  };
}

export function emitValidatorDeclarations({ apiPackage }: EmitTarget): string {
  const declarations = Object.keys(apiPackage.types).map(
    (name) => `export declare const ${validatorName(name)}: Validator;`,
  );
  return ['import type { Validator } from "@kubekinds/runtime/internal";', ...declarations, ""].join("\n");
}

/** The same validators, evaluated here and now. Returns them by type name. */
export async function loadValidators(
  target: EmitTarget,
  importModule: (specifier: string) => Promise<Record<string, unknown>>,
): Promise<Map<string, Validator>> {
  const { scope, functions, constants } = compile(target, "cjs");
  const bindings: Record<string, unknown> = {};
  for (const [specifier, names] of scope.imports) {
    const module = await importModule(specifier);
    for (const [name, localName] of names) bindings[localName] = module[name];
  }
  const typeNames = Object.keys(target.apiPackage.types);
  const validators: Record<string, Validator> = {};
  const body = `${functions}\nconst { ${typeNames.map(validatorName).join(", ")} } = exports;\n${constants}`;
  new Function("exports", ...Object.keys(bindings), body)(validators, ...Object.values(bindings));
  return new Map(typeNames.map((name) => [name, validators[validatorName(name)] as Validator]));
}
