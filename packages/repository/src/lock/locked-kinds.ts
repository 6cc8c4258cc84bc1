import type { KindSource, TypeMeta } from "@kubekinds/cluster/internal";
import type { Kind } from "@kubekinds/runtime";
import { type CompileCache, CrdDocuments } from "../kinds/crd-documents.js";
import { kindOfSchema } from "../kinds/schema-kinds.js";
import { entriesOf, type LockEntry, readLock } from "./lock.js";
import { placeOf, readLockedText } from "./store.js";

/** The kinds in kubekinds.lock. It says which file has each, so no other is opened. */
export function lockedKinds(folder: string, cache: CompileCache): KindSource {
  const lock = readLock(folder);
  // The makers' CRD comes before a schema that somebody made of it.
  const entries = entriesOf(lock.projects).sort(
    (a, b) => Number(a.file.type === "crds") - Number(b.file.type === "crds"),
  );
  const entryByKind = new Map(entries.flatMap((entry) => entry.file.kinds.map((id) => [id, entry] as const)));
  const opened = new Map<LockEntry, CrdDocuments>();

  const open = (entry: LockEntry): CrdDocuments => {
    const documents = new CrdDocuments({ strict: true, cache });
    documents.add({ name: placeOf(entry), text: readLockedText(lock, entry) });
    opened.set(entry, documents);
    return documents;
  };
  const listGroup = (group: string): TypeMeta[] =>
    [...entryByKind.keys()]
      .filter((id) => id.startsWith(`${group}/`))
      .map((id) => ({ apiVersion: id.slice(0, id.lastIndexOf("/")), kind: id.slice(id.lastIndexOf("/") + 1) }));
  return {
    async find(type: TypeMeta): Promise<Kind | null | undefined> {
      const { apiVersion, kind } = type;
      const entry = entryByKind.get(`${apiVersion}/${kind}`);
      if (!entry) {
        // A locked CRD has the last word on which versions are served.
        const versions = listGroup(apiVersion.split("/")[0] as string).filter((other) => other.kind === kind);
        const isOfCrd = versions.some((other) => entryByKind.get(`${other.apiVersion}/${kind}`)?.file.type === "crds");
        return isOfCrd ? null : undefined;
      }
      if (entry.file.type === "crds") return (opened.get(entry) ?? open(entry)).find(type);
      return kindOfSchema({ name: placeOf(entry), text: readLockedText(lock, entry) }, type, cache);
    },
    listGroup,
  };
}
