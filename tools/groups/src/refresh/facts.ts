import {
  type ApiPackage,
  mapValues,
  type NamedType,
  type Origin,
  withoutDefaults,
  withoutDescriptions,
} from "@kubekinds/codegen/internal";

/** What a snapshot keeps of an upstream description: no prose, and only the defaults that a CRD states. */
export function factsOf(apiPackage: ApiPackage, origin: Origin): ApiPackage {
  const strip = (type: NamedType): NamedType =>
    withoutDescriptions(apiPackage.decoding === "go" ? withoutDefaults(type) : type);
  return { ...apiPackage, origins: [origin], types: mapValues(apiPackage.types, strip) };
}
