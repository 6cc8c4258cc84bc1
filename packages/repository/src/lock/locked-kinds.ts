import { groupOf, type KindSource, type TypeMeta } from "@kubekinds/cluster/internal";
import type { Kind } from "@kubekinds/runtime";
import { type CompileCache, CrdDocuments } from "../kinds/crd-documents.js";
import { kindOfSchema } from "../kinds/schema-kinds.js";
import { entriesOf, type Lock, type LockEntry, readLock } from "./lock.js";
import { placeOf, readLockedText, readStoredText } from "./store.js";

function typesIn(ids: Iterable<string>, group: string): TypeMeta[] {
  return [...ids]
    .filter((id) => id.startsWith(`${group}/`))
    .map((id) => ({ apiVersion: id.slice(0, id.lastIndexOf("/")), kind: id.slice(id.lastIndexOf("/") + 1) }));
}

/** The kinds that the repository's roots installed when it was last pinned. */
function installedKinds({ folder, installed }: Lock, cache: CompileCache): KindSource {
  const documents = new CrdDocuments({ strict: false, cache });
  const unopened = new Map(Object.entries(installed));
  return {
    find(type: TypeMeta): Promise<Kind | null | undefined> {
      for (const [name, { sha256, kinds }] of unopened) {
        if (!typesIn(kinds, groupOf(type.apiVersion)).some(({ kind }) => kind === type.kind)) continue;
        documents.add({ name, text: readStoredText(folder, `the CRDs of ${name}`, sha256), discovered: true });
        unopened.delete(name);
      }
      return documents.find(type);
    },
    listGroup: (group) => Object.values(installed).flatMap(({ kinds }) => typesIn(kinds, group)),
  };
}

/** The kinds of the lock's projects. It says which file has each, so no other is opened. */
function projectKinds(lock: Lock, cache: CompileCache): KindSource {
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
  const listGroup = (group: string): TypeMeta[] => typesIn(entryByKind.keys(), group);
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

/** The kinds in kubekinds.lock. */
export function lockedKinds(folder: string, cache: CompileCache): Record<"installed" | "projects", KindSource> {
  const lock = readLock(folder);
  return { installed: installedKinds(lock, cache), projects: projectKinds(lock, cache) };
}
