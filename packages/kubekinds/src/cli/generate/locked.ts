import { basename } from "node:path";
import type { OutputFile, Source } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { findFolderWith, LOCK_FILE } from "@kubekinds/repository/internal/files";
import { entriesOf, placeOf, readLock, readLockedText, sourcesIn } from "@kubekinds/repository/internal/lock";

export interface Locked {
  sources: Source[];
  /** The generated code has the makers' descriptions and rules, so their licences go with it. */
  notices: OutputFile[];
}

/** The CRDs in kubekinds.lock. Its public schemas are left out, as they lack the plural and scope that a class states. */
export function readLocked(): Locked {
  const lock = readLock(findFolderWith(LOCK_FILE) ?? ".");
  const entries = entriesOf(lock.projects);
  const crds = entries.filter(({ file }) => file.type === "crds");
  if (crds.length === 0) throw new UsageError(`found no ${LOCK_FILE} with CRDs; run kubekinds add first`);
  const notices = entries.filter(
    ({ file, source }) => file.type === "notice" && crds.some((crd) => crd.source === source),
  );
  return {
    sources: crds.flatMap((entry) => sourcesIn(readLockedText(lock, entry), placeOf(entry))),
    notices: notices.map((entry) => {
      const { project, source, file } = entry;
      const component = lock.projects[project]?.[0] === source ? "" : `${basename(source.repository)}/`;
      const contents = readLockedText(lock, entry).replaceAll("\r\n", "\n");
      return { path: `licenses/${project}/${component}${basename(file.path)}`, contents };
    }),
  };
}
