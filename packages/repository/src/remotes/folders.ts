// The folders that other people's charts, bases and files are unpacked in. They last as long as the process, because
// issues are traced to their files after rendering.
import { dirname } from "node:path";

export interface RemoteFolder {
  top: string;
  /** What reports show in place of `top`. */
  label: string;
  /** It holds one downloaded file, and the label is that file's. */
  isFile: boolean;
  /** The real paths that a build has read or tried to. */
  read: Set<string>;
  /** The files that are empty here, because their contents were not kept. */
  leftOut: Set<string>;
}

export const REMOTE_FOLDERS: Map<string, RemoteFolder> = new Map();

/** By the path as it is written: no link is followed. */
export function remoteFolderOf(path: string): RemoteFolder | undefined {
  if (REMOTE_FOLDERS.size === 0 || path === dirname(path)) return undefined;
  return REMOTE_FOLDERS.get(path) ?? remoteFolderOf(dirname(path));
}
