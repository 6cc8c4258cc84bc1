// The manifests of an earlier commit, read and rendered in the same way as those of the work tree.

import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { addTo } from "@kubekinds/cluster/internal";
import type { InputText } from "../documents/input-text.js";
import { isInRepository, isWithin, realPath } from "../files/repository.js";
import { inScratchFolder } from "../programs.js";
import { UsageError } from "../usage-error.js";
import { changedSince, checkOut, commitOwnerOf, findCommit, withSubmodules } from "./git.js";
import { placesOf } from "./pairing.js";

/** Reads files and renders them, as the settings say. */
export type Loader = (paths: string[]) => Promise<InputText[]>;

const MANIFEST = /\.(ya?ml|json)$|[\\/]Kustomization$/i;

/** The files, by the repository that each is in. Git is asked only where a folder has a `.git`, or none above it has. */
async function byRepository(files: readonly string[]): Promise<Map<string, string[]>> {
  const tops = new Map<string, string>();
  const groups = new Map<string, string[]>();
  for (const file of files) {
    let folder = dirname(file);
    while (!tops.has(folder) && !existsSync(join(folder, ".git")) && folder !== dirname(folder))
      folder = dirname(folder);
    const top = tops.get(folder) ?? (await commitOwnerOf(dirname(file)));
    tops.set(folder, top).set(dirname(file), top);
    addTo(groups, top, file);
  }
  return groups;
}

async function readCommit(
  ref: string,
  top: string,
  files: string[],
  load: Loader,
  renders: boolean,
): Promise<InputText[]> {
  const isWanted = (submodule: string): boolean => renders || files.some((file) => isWithin(submodule, file));
  const commits = await withSubmodules(await findCommit(ref, top), isWanted);
  const given = new Set(files);
  // An object that has moved comes from a file that has changed, which need not be among those given.
  const changed = (await Promise.all(commits.map(changedSince)))
    .flat()
    .filter((file) => MANIFEST.test(file) && !given.has(file));
  return inScratchFolder(async (scratch) => {
    // Rendering tells Flux's sources apart by the folder's name.
    const copy = join(scratch, "tree", basename(top));
    const inCopy = (path: string): string => join(copy, relative(top, path));
    for (const commit of commits)
      await checkOut(commit, inCopy(commit.top), (file) => renders || given.has(file) || MANIFEST.test(file));
    const read = async (paths: string[]): Promise<InputText[]> => {
      const present = paths.map(inCopy).filter((path) => existsSync(path));
      const texts = present.length > 0 ? await load(present) : [];
      const inWorkTree = (path: string): string => resolve(path).replace(copy, () => top);
      for (const text of texts) {
        text.name = inWorkTree(text.name);
        for (const by of text.askedBy ?? []) by.place = inWorkTree(by.place);
      }
      return texts;
    };
    // The given files are rendered by themselves too, or a changed overlay would take in a base that is a root today.
    const own = await read(files);
    const places = new Set(own.flatMap((text) => placesOf(text)));
    const others = changed.length > 0 ? await read(renders ? [...files, ...changed] : changed) : [];
    return [...own, ...others.filter((text) => !placesOf(text).every((place) => places.has(place)))];
  });
}

/** Each text is named after the place that its file or root has in the work tree. */
export async function readBase(
  ref: string,
  written: readonly InputText[],
  load: Loader,
  renders: boolean,
): Promise<InputText[]> {
  const files = written
    .filter(({ name, top }) => top && isInRepository(top, name) && existsSync(name))
    .map(({ name }) => realPath(name));
  if (written.length > 0 && files.length === 0) throw new UsageError("the input must be files in a git repository");
  const texts: InputText[][] = [];
  for (const [top, own] of await byRepository(files)) texts.push(await readCommit(ref, top, own, load, renders));
  return texts.flat();
}
