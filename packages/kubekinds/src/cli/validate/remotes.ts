// Where a run gets other people's charts, bases and files: from the lock, and under --render-fetch by a download.
import { join, relative } from "node:path";
import { type InputText, UsageError } from "@kubekinds/repository/internal";
import {
  type DownloadOptions,
  type Lock,
  RemoteSource,
  type Remotes,
  readLock,
} from "@kubekinds/repository/internal/deployers";
import { realPath, repositoryOf } from "@kubekinds/repository/internal/files";
import { CacheFolder } from "../../cache/cache-folder.js";
import type { Settings } from "../options/settings.js";
import { say } from "../terminal.js";
import { lockFolderOf } from "./kind-sources.js";

export function downloadOptions(readsFileUrls: boolean): DownloadOptions {
  const announce = (key: string): void => say(`kubekinds: downloading the ${key}`, process.stderr);
  return { cache: CacheFolder.open("downloads"), announce, readsFileUrls };
}

/** A fault in an earlier commit's lock cannot be corrected now. */
function readOtherLock(folder: string): Lock[] {
  try {
    return [readLock(folder)];
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}

/**
 * One for the whole run, which gives the remotes for each set of files. Those of another work tree, such as the copy
 * of an earlier commit, have that tree's own pins first.
 */
export function remotesOf(settings: Settings & { remotes?: Remotes }): (written: readonly InputText[]) => Remotes {
  // `init` and `add` bring their own.
  const { remotes } = settings;
  if (remotes) return () => remotes;
  const source = new RemoteSource(settings.renderFetch ? downloadOptions(true) : undefined);
  const folder = lockFolderOf(settings) ?? ".";
  const [own, ownTop] = [readLock(folder), repositoryOf(folder)];
  return (written) => {
    const others = [...new Set(written.flatMap(({ top }) => (top && top !== ownTop ? top : [])))];
    return source.remotes([
      ...others.flatMap((top) => readOtherLock(join(top, relative(ownTop, realPath(folder))))),
      own,
    ]);
  };
}
