import { isObject } from "@kubekinds/runtime/internal";
import { GROUP_LOADERS } from "../../generated/group-loaders.js";
import { type Check, checker, indexEntry, isPlainList } from "./checker.js";

const loaded = new Map<string, object | undefined>();

/** As `check`, for these documents only: it imports just the groups that they need. */
export async function loadChecker(documents: readonly unknown[]): Promise<Check> {
  const pending = new Set(documents);
  for (const document of pending) {
    if (!isObject(document)) continue;
    if (isPlainList(document) && Array.isArray(document.items)) for (const item of document.items) pending.add(item);
    const packageName = indexEntry(document)?.[0];
    if (packageName && !loaded.has(packageName)) loaded.set(packageName, await GROUP_LOADERS[packageName]?.());
  }
  return checker((packageName) => loaded.get(packageName));
}
