import { below, byteLength, type Path, type RuleContext } from "@kubekinds/runtime/internal";
import { isLabelValue, isQualifiedName, labelValue, qualifiedName } from "./names.js";

type StringMap = Readonly<Record<string, string>> | null | undefined;

const MAX_ANNOTATION_BYTES = 256 * 1024;

export function labels(map: StringMap, context: RuleContext, path: Path = ""): void {
  for (const key in map) {
    const value = map[key] as string;
    if (!isQualifiedName(key)) qualifiedName(key, context, below(path, key));
    if (!isLabelValue(value)) labelValue(value, context, below(path, key));
  }
}

export function annotations(map: StringMap, context: RuleContext, path: Path = ""): void {
  let units = 0;
  for (const key in map) {
    // Unlike a label's, an annotation's prefix may have capitals.
    if (!isQualifiedName(key) && !isQualifiedName(key.toLowerCase())) qualifiedName(key, context, below(path, key));
    units += key.length + (map[key] as string).length;
  }
  // One unit of a JavaScript string takes at most three bytes.
  if (!map || units * 3 <= MAX_ANNOTATION_BYTES) return;
  const bytes = byteLength(Object.entries(map).flat().join(""));
  if (bytes > MAX_ANNOTATION_BYTES) {
    context.error(
      "too-long",
      path,
      `has ${bytes} bytes of keys and values, but may have at most ${MAX_ANNOTATION_BYTES}`,
    );
  }
}
