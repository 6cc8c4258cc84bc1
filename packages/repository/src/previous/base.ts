// --base: the manifests of an earlier commit, read and rendered in the same way as those of the work tree.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { InputText } from "../documents/input-text.js";
import { inScratchFolder } from "../programs.js";
import { UsageError } from "../usage-error.js";
import { changedSince, checkOut, findCommit } from "./git.js";

/** Reads files and renders them, as the settings say. */
export type Loader = (paths: string[]) => Promise<InputText[]>;

const MANIFEST = /\.(ya?ml|json)$|(^|\/)Kustomization$/i;

/** Links are followed, as git does in finding the repository. A name that is no file stays as it is. */
export function realName(name: string): string {
  return existsSync(name) ? realpathSync(name) : resolve(name);
}

/** Each text is named after the place that its file or root has in the work tree. */
export async function readBase(
  ref: string,
  written: readonly InputText[],
  load: Loader,
  renders: boolean,
): Promise<InputText[]> {
  const files = written.filter(({ name }) => existsSync(name)).map(({ name }) => realName(name));
  if (written.length > 0 && files.length === 0)
    throw new UsageError("--base needs files in a git repository. With standard input, use --previous");
  const commit = await findCommit(ref, files[0] ? dirname(files[0]) : ".");
  const given = files
    .map((file) => relative(commit.root, file).replaceAll(sep, "/"))
    .filter((path) => !path.startsWith("../"));
  // An object that has moved comes from a file that has changed, which need not be among those given.
  const paths = new Set([...given, ...(await changedSince(commit)).filter((path) => MANIFEST.test(path))]);
  return inScratchFolder(async (scratch) => {
    const copy = await checkOut(commit, scratch, (path) => renders || paths.has(path) || MANIFEST.test(path));
    const earlier = [...paths].map((path) => join(copy, path)).filter((path) => existsSync(path));
    const texts = earlier.length > 0 ? await load(earlier) : [];
    for (const text of texts) text.name = resolve(text.name).replace(copy, () => commit.root);
    return texts;
  });
}
