import {
  type ApiPackage,
  emitValidatorScript,
  kindFacts,
  libraryOf,
  loadCrds,
  nameNestedTypes,
  shippedSpecifier,
  validatorName,
} from "@kubekinds/codegen/internal/compile";
import metadataModel from "../../../apimachinery/schema.json" with { type: "json" };
import type { KindScript } from "./kind-script.js";

export { InputError } from "@kubekinds/codegen/internal/compile";

function scriptOf(inline: ApiPackage): KindScript {
  // With no types to write, a copy of a core type is checked as the CRD spells it, so only metadata is referred to.
  const library = libraryOf([metadataModel as ApiPackage]);
  const { apiPackage } = nameNestedTypes(inline);
  const kinds = Object.entries(apiPackage.types).flatMap(([name, type]) => {
    if (!type.kind) return [];
    const { apiVersion, kind } = type.kind;
    return { apiVersion, kind, validator: validatorName(name), facts: kindFacts(type, apiPackage, library) };
  });
  return { ...emitValidatorScript({ apiPackage, library, specifier: shippedSpecifier }), kinds };
}

function withoutLists(apiPackage: ApiPackage): ApiPackage {
  const types = Object.entries(apiPackage.types).filter(([, { kind }]) => !kind?.listOf);
  return { ...apiPackage, types: Object.fromEntries(types) };
}

/** A script for each group-version that the CRDs serve. @throws {InputError} if one is malformed. */
export function scriptsOf(crds: readonly unknown[], { lists }: { lists: boolean }): KindScript[] {
  const packages = loadCrds(crds.map((document, index) => ({ origin: `document ${index + 1}`, document })));
  return (lists ? packages : packages.map(withoutLists)).map(scriptOf);
}
