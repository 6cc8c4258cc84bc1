import type { KindFacts } from "@kubekinds/runtime/internal";
import { type Library, minorOf, releasesOf } from "../model/library.js";
import type { ApiPackage, NamedType, Span } from "../model/schema.js";
import { withoutUndefined } from "../model/visit.js";
import { outlinesOf } from "./merging.js";

/** The releases that have a type. An end is left out where it is that of the releases shipped. */
export function spanOf(type: NamedType, { releases }: ApiPackage, library: Library): Span {
  const shipped = releasesOf(library);
  const since = type.since ?? releases?.[0];
  const until = type.until ?? releases?.at(-1);
  return { since: since === shipped[0] ? undefined : since, until: until === shipped.at(-1) ? undefined : until };
}

function adviceOf({ kind }: NamedType): string | undefined {
  const { message, replacement } = kind?.deprecation ?? {};
  return message ?? (replacement && `use ${replacement}`);
}

/** What a kind's class needs to know beyond its validator. */
export function kindFacts(type: NamedType, apiPackage: ApiPackage, library: Library): KindFacts {
  const { since, until } = spanOf(type, apiPackage, library);
  const isCustom = apiPackage.decoding === "crd";
  const { plural, namespaced, deprecation, statusSubresource = false, listOf, scale } = type.kind ?? {};
  const { selectableFields, storageVersion, convertsByWebhook } = type.kind ?? {};
  return withoutUndefined({
    plural,
    namespaced: namespaced || undefined,
    custom: isCustom || undefined,
    // Only a shipped package has origins.
    entry: apiPackage.origins.length > 0 && !listOf ? apiPackage.name : undefined,
    statusSubresource: isCustom && apiPackage.origins.length === 0 ? statusSubresource : undefined,
    scale,
    selectableFields,
    storageVersion,
    convertsByWebhook,
    outlines: apiPackage.origins.length === 0 && !listOf ? outlinesOf(type, apiPackage, library) : undefined,
    since: since ? minorOf(since) : undefined,
    until: until ? minorOf(until) : undefined,
    deprecatedSince: deprecation && (deprecation.since ? minorOf(deprecation.since) : 0),
    advice: adviceOf(type),
  });
}
