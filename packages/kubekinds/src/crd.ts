import * as apimachinery from "@kubekinds/apimachinery/internal";
import {
  type ApiPackage,
  kindFacts,
  libraryOf,
  loadCrds,
  loadValidators,
  nameNestedTypes,
  shippedSpecifier,
} from "@kubekinds/codegen/internal/compile";
import * as crdRuntime from "@kubekinds/crd-runtime";
import type { Kind } from "@kubekinds/runtime";
import * as runtime from "@kubekinds/runtime/internal";
import metadataModel from "../../apimachinery/schema.json" with { type: "json" };

/** All that compiled validators import. They are named here so that a bundler finds them. */
const MODULES: Record<string, Record<string, unknown>> = {
  "@kubekinds/apimachinery/internal": apimachinery,
  "@kubekinds/crd-runtime": crdRuntime,
  "@kubekinds/runtime/internal": runtime,
};

function compilePackage(inline: ApiPackage): Kind[] {
  // With no types to write, a copy of a core type is checked as the CRD spells it, so only metadata is referred to.
  const library = libraryOf([metadataModel as ApiPackage]);
  const { apiPackage } = nameNestedTypes(inline);
  const validators = loadValidators({ apiPackage, library, specifier: shippedSpecifier }, MODULES);
  return Object.entries(apiPackage.types).flatMap(([name, type]) => {
    if (!type.kind) return [];
    const validator = validators.get(name) as runtime.Validator;
    const root: runtime.Validator = (value, report) => runtime.withPrevious(value, report, validator);
    return runtime.defineKind(type.kind.apiVersion, type.kind.kind, root, kindFacts(type, apiPackage, library));
  });
}

/**
 * Compiles CustomResourceDefinitions into kinds for `check(value, { kinds })`, with no files written. Other documents
 * are passed over. Rejects with the path of the fault if a CRD is malformed.
 */
export async function compileCrds(crds: Iterable<unknown>): Promise<Kind[]> {
  const packages = loadCrds([...crds].map((document, index) => ({ origin: `document ${index + 1}`, document })));
  return packages.flatMap(compilePackage);
}
