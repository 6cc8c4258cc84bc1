import {
  type ApiPackage,
  emitValidatorScript,
  InputError,
  kindFacts,
  libraryOf,
  loadCrds,
  nameNestedTypes,
  shippedSpecifier,
  validatorName,
} from "@kubekinds/codegen/internal/compile";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import metadataModel from "../../../apimachinery/schema.json" with { type: "json" };
import { matchesAt } from "../field-patterns.js";
import type { Compiled, KindScript } from "./kind-script.js";
import type { TypeMeta } from "./registry.js";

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
export function scriptsOf(
  crds: readonly unknown[],
  { lists, origin = (index) => `document ${index + 1}` }: { lists: boolean; origin?: (index: number) => string },
): KindScript[] {
  const packages = loadCrds(crds.map((document, index) => ({ origin: origin(index), document })));
  return (lists ? packages : packages.map(withoutLists)).map(scriptOf);
}

/** Only the one version, since a CRD is large and a run needs little of it. */
export function compileVersion(crd: Fields, { apiVersion }: TypeMeta): Compiled {
  const name = apiVersion.slice(apiVersion.indexOf("/") + 1);
  const versions = matchesAt(crd, "spec.versions.*").map(({ value }) =>
    isObject(value) && value.name !== name ? { served: false } : value,
  );
  try {
    const narrowed = versions.length > 0 ? { ...crd, spec: { ...(crd.spec as Fields), versions } } : crd;
    // A list is unpacked before it is checked.
    return { script: scriptsOf([narrowed], { lists: false, origin: () => "" })[0] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { malformed: error.message };
  }
}
