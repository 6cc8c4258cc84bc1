import { lowerPackage } from "../../lower/index.js";
import type { EmitTarget } from "../target.js";
import { compileStandalone } from "./ajv.js";
import { ModuleScope } from "./module-scope.js";

/** A package's validators and their constants, with the scope that says what they import. */
export function compileValidators(target: EmitTarget, format: "esm" | "cjs"): { scope: ModuleScope; code: string } {
  const scope = new ModuleScope(target);
  const functions = compileStandalone(lowerPackage(target.apiPackage, target.library), scope, format);
  const constants = [...scope.constants].map(([expression, name]) => `const ${name} = ${expression};`);
  return { scope, code: functions.join("") + constants.join("\n") };
}

export interface ValidatorScript {
  /** The body of a function whose parameters are `exports` and the imports' local names. */
  code: string;
  imports: [specifier: string, name: string, localName: string][];
}

/** A package's validators as plain data, to be evaluated with no file written. */
export function emitValidatorScript(target: EmitTarget): ValidatorScript {
  const { scope, code } = compileValidators(target, "cjs");
  const imports = [...scope.imports].flatMap(([specifier, names]) =>
    [...names].map(([name, localName]): [string, string, string] => [specifier, name, String(localName)]),
  );
  return { code, imports };
}
