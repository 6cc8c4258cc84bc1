// What "the repository" is: the files that a run may read on the word of other files.
import { type BigIntStats, existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

export const OUTSIDE = "leads outside the repository";

/**
 * After a plain statSync of a pipe, Node stops following links when it resolves modules, which breaks the next import
 * under pnpm: realpathSync reads the buffer that statSync filled. With `bigint`, statSync fills another one.
 */
export function stat(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    // Reading the file will say what is wrong with it.
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return stat(path)?.isDirectory() ?? false;
}

/** With every link followed. The end of the path need not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? resolve(path) : join(realPath(dirname(path)), basename(path));
  }
}

export function isWithin(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}

/** From the root of the file system down to the path itself. */
export function pathsDownTo(path: string): string[] {
  return dirname(path) === path ? [path] : [...pathsDownTo(dirname(path)), path];
}

/** Deno lets a program read the environment with fewer permissions than `homedir` takes. */
function homeFolder(): string {
  return process.env.USERPROFILE || process.env.HOME || homedir();
}

/**
 * The real top folder of the repository of a path that the user names: that of its git work tree. With no git it is the
 * working folder, if that holds the path and not the user's home too, or else the folder that the path names or lies in.
 */
export function repositoryOf(named: string): string {
  const [path, working] = [resolve(named), resolve()];
  let top: string | undefined;
  for (const folder of pathsDownTo(path)) {
    const isTop = existsSync(join(folder, ".git")) || (!top && folder === working && !isWithin(working, homeFolder()));
    // A link of one repository does not open another.
    if (isTop && (!top || isWithin(top, realPath(folder)))) top = realPath(folder);
  }
  return top ?? (isFolder(path) ? realPath(path) : dirname(realPath(path)));
}

/** Git's own folder is no part of it: that holds credentials and hooks. */
export function isInRepository(top: string, path: string): boolean {
  const [real, start] = [realPath(path) + sep, top.endsWith(sep) ? top : top + sep];
  return real.startsWith(start) && !/[\\/]\.git[\\/]/i.test(real.slice(start.length - 1));
}

export const LOCK_FILE = "kubekinds.lock";

/** The nearest folder, from the working folder upward, that has one of these files. It is relative, for messages. */
export function findFolderWith(...names: string[]): string | undefined {
  for (let folder = resolve(); ; folder = resolve(folder, "..")) {
    if (names.some((name) => existsSync(join(folder, name)))) return relative(".", folder) || ".";
    if (folder === resolve(folder, "..")) return undefined;
  }
}
