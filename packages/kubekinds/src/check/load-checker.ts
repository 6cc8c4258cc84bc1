import type { Kind } from "@kubekinds/runtime";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { GROUP_LOADERS, UPDATE_LOADERS } from "../../generated/group-loaders.js";
import { type Check, checker, type GroupLookup, indexEntry, isPlainList, kindOf } from "./checker.js";
import type { WithDefaults } from "./defaulter.js";
import { isTemplate, objectsOfTemplate } from "./template-parameters.js";

type Loaders = typeof GROUP_LOADERS;

const loaded = new Map<Loaders[string] | undefined, object | undefined>();

/** Imports one entry of each group that the documents need. */
async function loadGroups(documents: readonly unknown[], loaders: Loaders): Promise<GroupLookup> {
  const pending = new Set(documents);
  for (const document of pending) {
    if (!isObject(document)) continue;
    if (isPlainList(document) && Array.isArray(document.items)) for (const item of document.items) pending.add(item);
    if (isTemplate(document)) {
      // A Template's labels are checked on a ConfigMap.
      pending.add({ apiVersion: "v1", kind: "ConfigMap" });
      for (const [, object] of objectsOfTemplate(document)) if (!isTemplate(object)) pending.add(object);
    }
    const load = loaders[indexEntry(document)?.[0] ?? ""];
    if (load && !loaded.has(load)) loaded.set(load, await load());
  }
  return (packageName) => loaded.get(loaders[packageName]);
}

/** As `check`, for these documents only. It judges `previous` and `apply` only if `changes` is set. */
export async function loadChecker(
  documents: readonly unknown[],
  { changes = false }: { changes?: boolean } = {},
): Promise<Check> {
  const groups = await loadGroups(documents, GROUP_LOADERS);
  if (!changes) return checker(groups);
  const { changeCheck } = await import("./strategies.js");
  return checker(groups, changeCheck(await loadGroups(documents, UPDATE_LOADERS)));
}

/** The kind of an object, from `kinds` or else from the shipped groups. */
export async function loadKind(object: Fields, kinds?: readonly Kind[]): Promise<Kind | undefined> {
  return kindOf(object, await loadGroups([object], GROUP_LOADERS), { kinds });
}

/** As `withDefaults`, for objects of the same API groups as these documents. */
export async function loadDefaulter(documents: readonly unknown[]): Promise<WithDefaults> {
  const { defaulter } = await import("./defaulter.js");
  return defaulter(await loadGroups(documents, GROUP_LOADERS), await loadGroups(documents, UPDATE_LOADERS));
}
