// Client-side apply keeps its manifest in an annotation. The server reads that when kubectl turns to server-side apply,
// and keeps it up to date in case kubectl turns back.
import { byteLength, type Fields, isObject } from "@kubekinds/runtime/internal";
import { difference, type FieldSet, union } from "./field-set.js";
import { goJson } from "./go-json.js";
import { fieldSetOf, newFields } from "./object-fields.js";
import type { Structure } from "./structure.js";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

export const MAX_ANNOTATIONS_SIZE: number = 256 * 1024;

export function metadataOf(object: Fields | undefined): Fields {
  return isObject(object?.metadata) ? object.metadata : {};
}

function annotationsOf(object: Fields): Fields {
  const { annotations } = metadataOf(object);
  return isObject(annotations) ? annotations : {};
}

/** The object with the annotation set to `text`, or without it. */
export function annotated(object: Fields, text?: string): Fields & { metadata: Fields & { annotations: Fields } } {
  const { [LAST_APPLIED]: _, ...annotations } = annotationsOf(object);
  if (text) annotations[LAST_APPLIED] = text;
  return { ...object, metadata: { ...metadataOf(object), annotations } };
}

export function annotationsSize(object: Fields): number {
  return byteLength(Object.entries(annotationsOf(object)).flat().join(""));
}

export function lastApplied(object: Fields): Fields | undefined {
  try {
    const manifest = JSON.parse(annotationsOf(object)[LAST_APPLIED] as string);
    return isObject(manifest) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** The fields that still are as client-side apply left them. kubectl may take them from any manager. */
export function allowedByLastApplied(structure: Structure, live: Fields): FieldSet {
  try {
    const manifest = lastApplied(live);
    if (!manifest?.kind || manifest.apiVersion !== live.apiVersion) return undefined;
    const changed = union(newFields(structure, manifest, live, true), newFields(structure, live, manifest, false));
    return difference(fieldSetOf(structure, manifest), changed);
  } catch {
    // Anybody may have written the annotation.
    return undefined;
  }
}

/** Renews the annotation if the object has it. One that would be too large is dropped. */
export function withLastApplied(object: Fields, manifest: Fields): Fields {
  if (!annotationsOf(object)[LAST_APPLIED]) return object;
  const { annotations, ...metadata } = metadataOf(manifest);
  const text = `${goJson(annotations ? annotated(manifest) : { ...manifest, metadata: manifest.metadata && metadata })}\n`;
  const renewed = annotated(object, text);
  return annotationsSize(renewed) > MAX_ANNOTATIONS_SIZE ? annotated(object) : renewed;
}
