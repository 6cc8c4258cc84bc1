import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";

export const LOCK_FILE = "kubekinds.lock";

/** The nearest folder, from the working folder upward, that has one of these files. It is relative, for messages. */
export function findFolderWith(...names: string[]): string | undefined {
  for (let folder = resolve(); ; folder = resolve(folder, "..")) {
    if (names.some((name) => existsSync(join(folder, name)))) return relative(".", folder) || ".";
    if (folder === resolve(folder, "..")) return undefined;
  }
}
