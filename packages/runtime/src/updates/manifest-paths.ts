import { type Fields, formatField, isObject, ownValue, type PathSegment } from "@kubekinds/runtime/internal";
import type { Issue } from "../issue.js";
import { itemElement } from "./path-elements.js";
import { partOf, type Structure } from "./structure.js";

/** The path in the manifest of a path in the merged object. It ends at a list whose item is only in the stored object. */
function pathIn(structure: Structure, manifest: unknown, merged: unknown, path: readonly PathSegment[]): PathSegment[] {
  const [step, ...rest] = path;
  if (typeof step === "string" && isObject(manifest) && isObject(merged))
    return [step, ...pathIn(partOf(structure, step) ?? {}, ownValue(manifest, step), ownValue(merged, step), rest)];
  if (typeof step !== "number" || !Array.isArray(manifest) || !Array.isArray(merged)) return [...path];
  const isSame = (item: unknown): boolean => itemElement(structure, item) === itemElement(structure, merged[step]);
  const index = !structure.keys || isSame(manifest[step]) ? step : manifest.findIndex(isSame);
  return index < 0 ? [] : [index, ...pathIn(structure.items ?? {}, manifest[index], merged[step], rest)];
}

/** A merged list may hold items that others added, but an issue has to point into the manifest that the user has. */
export function atManifestPath(issue: Issue, structure: Structure, manifest: Fields, merged: Fields): Issue {
  const path = pathIn(structure, manifest, merged, issue.path);
  return { ...issue, path, field: formatField(path) };
}
