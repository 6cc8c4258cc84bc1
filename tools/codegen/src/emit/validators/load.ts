import type { Validator } from "@kubekinds/runtime/internal";
import { type EmitTarget, validatorName } from "../target.js";
import { compileValidators } from "./compile.js";

/** A package's validators by type name, evaluated here and now. */
export async function loadValidators(
  target: EmitTarget,
  importModule: (specifier: string) => Promise<Record<string, unknown>>,
): Promise<Map<string, Validator>> {
  const { scope, code } = compileValidators(target, "cjs");
  const bindings: Record<string, unknown> = {};
  for (const [specifier, names] of scope.imports) {
    const module = await importModule(specifier);
    for (const [name, localName] of names) bindings[String(localName)] = module[name];
  }
  const exported: Record<string, Validator> = {};
  new Function("exports", ...Object.keys(bindings), code)(exported, ...Object.values(bindings));
  const typeNames = Object.keys(target.apiPackage.types);
  return new Map(typeNames.map((name) => [name, exported[validatorName(name)] as Validator]));
}
