import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, validatorName } from "../target.js";
import { compileValidators } from "./compile.js";
import { stripBookkeeping } from "./strip-bookkeeping.js";

/** A package's validators as the text of a JavaScript module, with what the user should be warned of. */
export function emitValidators(target: EmitTarget): { code: string; warnings: string[] } {
  const { scope, code } = compileValidators(target, "esm");
  const imports = [...scope.imports].map(([specifier, names]) => {
    const bindings = [...names].map(([name, local]) => (name === String(local) ? name : `${name} as ${local}`));
    return `import { ${bindings.sort().join(", ")} } from ${literal(specifier)};`;
  });
  return {
    code: [`// ${GENERATED_NOTICE}`, ...imports, stripBookkeeping(code), ""].join("\n"),
    warnings: [...scope.warnings],
  };
}

export function emitValidatorDeclarations({ apiPackage }: EmitTarget): string {
  const declarations = Object.keys(apiPackage.types).map(
    (name) => `export declare const ${validatorName(name)}: Validator;`,
  );
  return ['import type { Validator } from "@kubekinds/runtime/internal";', ...declarations, ""].join("\n");
}
