// A chart is kept as the archive that its makers published, and a tree as one that we pack. Neither is trusted.
import { mkdirSync, realpathSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import { isWithin } from "../files/repository.js";
import type { TreeFile } from "../lock/git.js";
import { lastingScratchFolder } from "../programs.js";
import { REMOTE_FOLDERS, type RemoteFolder } from "./folders.js";

export const MAX_BYTES: number = 500 * 2 ** 20;
export const MAX_FILES: number = 100_000;
/** Tar's type for a named pipe, which no tree has, marks a file whose contents were left out. */
const LEFT_OUT = "fifo";

/** The same files give the same bytes. */
export async function pack(files: readonly TreeFile[]): Promise<Buffer> {
  const entries = files
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path: name, bytes, isLink }) => {
      const header = { name, size: 0, mtime: new Date(0) };
      if (!bytes) return { header: { ...header, type: LEFT_OUT } as const };
      if (isLink) return { header: { ...header, type: "symlink", linkname: String(bytes) } as const };
      return { header: { ...header, size: bytes.length }, body: bytes };
    });
  return Buffer.from(await packTar(entries));
}

/**
 * `isSubchart`: helm takes one only if it is compressed, and does not mind if it lacks the blocks that end an archive.
 * @throws {Error} if it is no archive, or is too large.
 */
export async function unpack(archive: Buffer, isSubchart: boolean = false): Promise<TreeFile[]> {
  const isCompressed = isSubchart || (archive[0] === 0x1f && archive[1] === 0x8b);
  const read = async (): ReturnType<typeof unpackTar> =>
    unpackTar(isCompressed ? gunzipSync(archive, { maxOutputLength: MAX_BYTES }) : archive, { strict: !isSubchart });
  const entries = await read().catch(() => undefined);
  if (!entries || entries.length > MAX_FILES)
    throw new Error(`it is no archive, or has more than ${MAX_BYTES / 2 ** 20} MiB or ${MAX_FILES} files`);
  return entries.flatMap(({ header: { name: path, type, linkname = "" }, data }): TreeFile | [] => {
    if (type === "symlink") return { path, bytes: Buffer.from(linkname), isLink: true };
    if (type === "file") return { path, bytes: Buffer.from(data ?? []) };
    return type === LEFT_OUT ? { path } : [];
  });
}

/** As helm loads an archive: below its one folder, with no links, and with no regard to its .helmignore. */
export async function unpackChart(archive: Buffer): Promise<TreeFile[]> {
  const files = (await unpack(archive))
    .map((file) => ({ ...file, path: file.path.replace(/^[^/]*\//, "") }))
    .filter(({ path, bytes, isLink }) => bytes && !isLink && path !== ".helmignore");
  if (!files.some(({ path }) => path === "Chart.yaml")) throw new Error("it has no Chart.yaml");
  return files;
}

function staysWithin(top: string, link: string): boolean {
  try {
    return isWithin(top, realpathSync.native(link));
  } catch {
    return false;
  }
}

/** Writes the files to a new folder, but for those whose path or link leads out of it. */
export function writeFolder(files: readonly TreeFile[], label: string, isFile: boolean): RemoteFolder {
  const top = join(lastingScratchFolder(), String(REMOTE_FOLDERS.size));
  const folder: RemoteFolder = { top, label, isFile, read: new Set(), leftOut: new Set() };
  REMOTE_FOLDERS.set(top, folder);
  const placed = files
    .filter(({ path }) => !/(?:^|[\\/])(?:\.\.|\.git)(?:[\\/]|$)|\0/i.test(path))
    .map((file) => ({ ...file, path: join(top, file.path) }));
  // Links come last, so that nothing is written through one.
  for (const parent of new Set([top, ...placed.map(({ path }) => dirname(path))]))
    mkdirSync(parent, { recursive: true });
  for (const { path, bytes, isLink } of placed) {
    if (!isLink) writeFileSync(path, bytes ?? "");
    if (!bytes) folder.leftOut.add(path);
  }
  const links = placed.filter(({ isLink, bytes }) => isLink && bytes?.length);
  for (const { path, bytes } of links) symlinkSync(String(bytes), path);
  for (const { path } of links.filter((link) => !staysWithin(top, link.path))) unlinkSync(path);
  return folder;
}
