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
