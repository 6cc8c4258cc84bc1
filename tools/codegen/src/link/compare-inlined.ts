// Compares a CRD's inline schema with a shared type. If the one is a copy of the other, the result says what the CRD
// demands beyond the shared type's field names and JSON types, and where it demands less.
import { ownValue } from "@kubekinds/runtime/internal";
import { dereference, type Library } from "../model/library.js";
import type { ApiPackage, Schema } from "../model/schema.js";
import { withoutUndefined } from "../model/visit.js";

export interface Difference {
  narrower: Schema;
  wider: string[][];
}

/** Keywords that the shared type's validator cannot stand in for. */
const UNSHARABLE = ["nullable", "x-kubernetes-embedded-resource", "x-kubernetes-validations"] as const;

/** What the inline schema validates itself: all but its structure and documentation. Its map type counts where it differs. */
function ownValidation(inline: Schema, shared: Schema, sharedSite: Schema): Schema {
  const { type, description, deprecated, properties, items, additionalProperties, format, ...keywords } = inline;
  const listType = inline["x-kubernetes-list-type"];
  const mapType = inline["x-kubernetes-map-type"] ?? "granular";
  const sharedMapType = sharedSite["x-kubernetes-map-type"] ?? shared["x-kubernetes-map-type"] ?? "granular";
  return withoutUndefined({
    ...keywords,
    // The shared type checks its own formats, but for base64: Go's decoder takes line breaks, and a CRD does not.
    format: format === shared.format && format !== "byte" ? undefined : format,
    "x-kubernetes-list-type": listType === "atomic" ? undefined : listType,
    "x-kubernetes-map-type": mapType === sharedMapType ? undefined : mapType,
    "x-kubernetes-preserve-unknown-fields": undefined,
  });
}

function sameJsonType(inline: Schema, shared: Schema): boolean {
  if (!shared.type) return inline.format === "int-or-string" && shared.format !== undefined;
  return inline.type === shared.type && (shared.format !== "int32" || inline.format === "int32");
}

export function compareInlined(
  inline: Schema,
  sharedSite: Schema,
  from: ApiPackage,
  library: Library,
): Difference | undefined {
  const { schema: shared, owner } = dereference(sharedSite, from, library);
  if (inline.$ref || UNSHARABLE.some((keyword) => inline[keyword])) return undefined;
  if (inline["x-kubernetes-preserve-unknown-fields"]) {
    const isTyped = !!(inline.type ?? inline.format);
    if (inline.properties || inline.additionalProperties || inline.items) return undefined;
    if (isTyped && !sameJsonType(inline, shared)) return undefined;
    return { narrower: ownValidation(inline, shared, sharedSite), wider: [isTyped ? ["*"] : []] };
  }
  if (!sameJsonType(inline, shared) || !inline.properties !== !shared.properties) return undefined;

  const narrower = ownValidation(inline, shared, sharedSite);
  const wider: string[][] = [];
  /** Undefined if the parts differ in structure. */
  const comparePart = (inlinePart: Schema, sharedPart: Schema | undefined, key: string): Schema | undefined => {
    const difference = sharedPart && compareInlined(inlinePart, sharedPart, owner, library);
    wider.push(...(difference?.wider ?? []).map((path) => [key, ...path]));
    return difference?.narrower;
  };
  for (const keyword of ["items", "additionalProperties"] as const) {
    const inlinePart = inline[keyword];
    if (!inlinePart) continue;
    const part = comparePart(inlinePart, shared[keyword], "*");
    if (!part) return undefined;
    if (Object.keys(part).length > 0) narrower[keyword] = part;
  }
  for (const [name, field] of Object.entries(inline.properties ?? {})) {
    const part = comparePart(field, ownValue(shared.properties, name), name);
    if (!part) return undefined;
    if (Object.keys(part).length > 0) narrower.properties = { ...narrower.properties, [name]: part };
  }
  const absent = Object.keys(shared.properties ?? {}).filter((name) => !ownValue(inline.properties, name));
  return { narrower: absent.length > 0 ? { ...narrower, absent } : narrower, wider };
}
