import {
  below,
  byteLength,
  isLabelValue,
  isQualifiedName,
  type Path,
  type RuleContext,
  sizeWithin,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IObjectMeta } from "../../generated/types.js";
import { labelValue, qualifiedName } from "./names.js";

type StringMap = Readonly<Record<string, string>> | null | undefined;

const MAX_ANNOTATION_BYTES = 262_144;

/** A few keys recur in most objects, and finding one again is quicker than matching it. */
const goodKeys = /* @__PURE__ */ new Set<string>();
const MOST_KEYS_KEPT = 1000;

function isGoodKey(key: string): boolean {
  if (goodKeys.has(key)) return true;
  const isGood = isQualifiedName(key);
  if (isGood && goodKeys.size < MOST_KEYS_KEPT) goodKeys.add(key);
  return isGood;
}

export function labels(map: StringMap, context: RuleContext, path: Path = ""): void {
  for (const key in map) {
    const value = map[key] as string;
    if (!isGoodKey(key)) qualifiedName(key, context, below(path, key));
    if (!isLabelValue(value)) labelValue(value, context, below(path, key));
  }
}

export function annotations(map: StringMap, context: RuleContext, path: Path = ""): void {
  let units = 0;
  for (const key in map) {
    // Unlike a label's, an annotation's prefix may have capitals.
    if (!isGoodKey(key) && !isQualifiedName(key.toLowerCase())) qualifiedName(key, context, below(path, key));
    units += key.length + (map[key] as string).length;
  }
  // One unit of a JavaScript string takes at most three bytes.
  if (!map || units * 3 <= MAX_ANNOTATION_BYTES) return;
  const bytes = byteLength(Object.entries(map).flat().join(""));
  sizeWithin(bytes, context, MAX_ANNOTATION_BYTES, "bytes of keys and values", path);
}

/** For these, `""` and `0` mean unset. */
const SCALARS = /^(name|generateName|namespace|selfLink|uid|resourceVersion|generation)$/;
const OTHERS = /^(creationTimestamp|deletion(Timestamp|GracePeriodSeconds)|ownerReferences|finalizers|managedFields)$/;

/**
 * A template of a PersistentVolumeClaim or a ResourceClaim may have only labels and annotations
 * (`ValidateTemplateObjectMeta`).
 */
export function claimTemplateMetadata(metadata: Wire<IObjectMeta>, context: RuleContext): void {
  labels(metadata.labels, context, "labels");
  annotations(metadata.annotations, context, "annotations");
  for (const [key, value] of Object.entries(metadata)) {
    if (value != null && (OTHERS.test(key) || (value && SCALARS.test(key))))
      context.forbidden([key], "here; only labels and annotations may be");
  }
}
