// The folders and files of a repository, as Argo CD would find them after a commit of the work tree.
import { existsSync, lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import type { YamlDocument } from "@kubekinds/yaml/internal";
import { glob } from "tinyglobby";
import type { InputText, Origin } from "../../documents/input-text.js";
import { OUTSIDE } from "../../files/repository.js";
import { runGit } from "../../programs.js";
import type { TreeReference } from "../../remotes/remotes.js";
import { awaiting, Locations } from "../argocd/locations.js";
import { NotBuilt, type RenderOptions } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";

export interface Tree {
  /** Paths from the top, in order. */
  files: string[];
  /** Without hidden ones. */
  folders: string[];
  /** Its first document. @throws {NotBuilt} at `place`. */
  read(path: string, place: Origin | undefined): { input: InputText; document: YamlDocument | undefined };
}

/** Where the remotes cannot tell whether a URL is this repository's, `isHere` decides. */
export type TreeOf = (reference: TreeReference, isHere: (own: Tree) => boolean) => Promise<Tree>;

export function placed(error: unknown, place: Origin | undefined): unknown {
  return error instanceof NotBuilt && !error.place ? new NotBuilt(error.verdict, error.message, place) : error;
}

const everythingIn = (top: string): Promise<string[]> =>
  glob("**", { cwd: top, dot: true, followSymbolicLinks: false, ignore: ["**/.git"] });

async function filesIn(top: string, sources: SourceFiles, isOwn: boolean): Promise<string[]> {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const hasGit = isOwn && existsSync(join(sources.topOf(top), ".git"));
  const outcome = hasGit ? await runGit(["-C", top, ...listing]) : undefined;
  if (!outcome || outcome.error !== undefined)
    return (await everythingIn(top)).filter((path) => !isOwn || !sources.isIgnored(join(top, path), ".gitignore"));
  const files = new Set<string>();
  for (const path of String(outcome.output).split("\0").filter(Boolean)) {
    const entry = sources.holds(join(top, path, "..")) && lstatSync(join(top, path), { throwIfNoEntry: false });
    if (!entry) continue;
    // A folder among them is a submodule, which Argo CD checks out too.
    for (const inner of entry.isDirectory() ? await everythingIn(join(top, path)) : [""])
      files.add(posix.join(path, inner));
  }
  return [...files];
}

async function treeAt(top: string, sources: SourceFiles, isOwn: boolean): Promise<Tree> {
  const files = (await filesIn(top, sources, isOwn)).sort();
  const folders = new Set<string>();
  for (const file of files)
    for (let folder = posix.dirname(file); folder !== "."; folder = posix.dirname(folder)) folders.add(folder);
  const documents = new Map<string, YamlDocument[]>();
  return {
    files,
    folders: [...folders].filter((folder) => !/(?:^|\/)\./.test(folder)).sort(),
    read(path, place) {
      const file = join(top, path);
      const [document] = ensure(documents, path, () => {
        try {
          if (!sources.holds(file, top)) throw new NotBuilt("invalid", `${path} ${OUTSIDE}`);
          sources.bytes(file);
        } catch (error) {
          throw placed(error, place);
        }
        return sources.documents(file);
      });
      return { input: sources.input(file), document };
    },
  };
}

/** For the sets that a file leads to. Each tree is listed once in a run. */
export function treesFor(sources: SourceFiles, options: RenderOptions): (file: string) => TreeOf {
  const trees = new Map<string, Promise<Tree>>();
  let opened: Promise<Locations> | undefined;
  return (file) => async (reference, isHere) => {
    opened ??= Locations.open(sources, options);
    const locations = await opened;
    const listed = (top: string): Tree =>
      locations.once({ top }, () => ensure(trees, top, () => treeAt(top, sources, !sources.isRemote(top))));
    const { url, revision = "" } = reference;
    return awaiting(() => listed(locations.treeOf(url, revision, file, (top) => isHere(listed(top))).top));
  };
}
