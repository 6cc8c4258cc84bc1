import {
  type ApiPackage,
  kindFacts,
  type Library,
  loadCrds,
  loadValidators,
  nameNestedTypes,
  shippedSpecifier,
} from "@kubekinds/codegen/internal";
import type { Kind } from "@kubekinds/runtime";
import { defineKind, type Validator, withPrevious } from "@kubekinds/runtime/internal";
import { loadCatalog } from "./catalog.js";

async function compilePackage(inline: ApiPackage, library: Library): Promise<Kind[]> {
  // With no types to write, a copy of a core type is checked as the CRD spells it.
  const { apiPackage } = nameNestedTypes(inline);
  const validators = await loadValidators(
    { apiPackage, library, specifier: shippedSpecifier },
    (specifier) => import(specifier),
  );
  return Object.entries(apiPackage.types).flatMap(([name, type]) => {
    if (!type.kind) return [];
    const validator = validators.get(name) as Validator;
    const root: Validator = (value, report) => withPrevious(value, report, validator);
    return defineKind(type.kind.apiVersion, type.kind.kind, root, kindFacts(type, apiPackage, library));
  });
}

/**
 * Compiles CustomResourceDefinitions into kinds for `check(value, { kinds })`, with no files written. Other documents
 * are passed over. Rejects with the path of the fault if a CRD is malformed.
 */
export async function compileCrds(crds: Iterable<unknown>): Promise<Kind[]> {
  const packages = loadCrds([...crds].map((document, index) => ({ origin: `document ${index + 1}`, document })));
  const library = await loadCatalog();
  return (await Promise.all(packages.map((apiPackage) => compilePackage(apiPackage, library)))).flat();
}
