import type { Kind } from "@kubekinds/runtime";
import { isObject } from "@kubekinds/runtime/internal";
import { type Check, checker, indexEntry, isPlainList } from "./checker.js";

const loaded = new Map<string, object>();

/** As `check`, for these documents only: it imports just the groups that they need. */
export async function loadChecker(documents: readonly unknown[], kinds?: readonly Kind[]): Promise<Check> {
  const pending = new Set(documents);
  for (const document of pending) {
    if (!isObject(document)) continue;
    if (isPlainList(document) && Array.isArray(document.items)) for (const item of document.items) pending.add(item);
    const packageName = indexEntry(document)?.[0];
    if (packageName && !loaded.has(packageName)) loaded.set(packageName, await import(`@kubekinds/${packageName}`));
  }
  const check = checker((packageName) => loaded.get(packageName));
  return kinds ? (value, options) => check(value, { kinds, ...options }) : check;
}
