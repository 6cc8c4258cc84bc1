import type { Validator } from "@kubekinds/runtime/internal";
import { type EmitTarget, validatorName } from "../target.js";
import { compileValidators } from "./compile.js";

/** A package's validators by type name, evaluated here and now. `modules` has what they import, by specifier. */
export function loadValidators(
  target: EmitTarget,
  modules: Record<string, Record<string, unknown>>,
): Map<string, Validator> {
  const { scope, code } = compileValidators(target, "cjs");
  const bindings: Record<string, unknown> = {};
  for (const [specifier, names] of scope.imports) {
    for (const [name, localName] of names) bindings[String(localName)] = modules[specifier]?.[name];
  }
  const exported: Record<string, Validator> = {};
  new Function("exports", ...Object.keys(bindings), code)(exported, ...Object.values(bindings));
  const typeNames = Object.keys(target.apiPackage.types);
  return new Map(typeNames.map((name) => [name, exported[validatorName(name)] as Validator]));
}
