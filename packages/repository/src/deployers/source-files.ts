import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { DocumentMap, DocumentReader, type Path, splitDocuments, type YamlDocument } from "@kubekinds/yaml/internal";
import ignore, { type Ignore } from "ignore";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { decodeText } from "../files/decode-text.js";
import { describeError } from "../files/files.js";
import {
  isFolder,
  isInRepository,
  isWithin,
  OUTSIDE,
  pathsDownTo,
  realPath,
  repositoryOf,
} from "../files/repository.js";
import { chartOf } from "../files/texts.js";
import { runGit } from "../programs.js";
import { remoteFolderOf } from "../remotes/folders.js";
import { NotBuilt, type Place } from "./deployer.js";

export const IGNORED_BY_GIT = "is ignored by git, so no clone has it";

/** The one way in which deployers read the repository. A root may use files that are not among the run's inputs. */
export class SourceFiles {
  /** The paths of the run's inputs, in their order, and the charts that its templates need in order to be checked. */
  readonly given: string[];
  /** Those of the repositories that the inputs lie in, the outermost first. */
  readonly #tops: string[];
  readonly #texts: Map<string, InputText>;
  readonly #manifests: Map<string, Manifest[]> = new Map();
  /** The paths of the remote files that were named. */
  readonly #remotePaths: Map<string, string> = new Map();
  readonly #ignores: Map<string, Ignore | false> = new Map();
  /** The files and whole folders that git ignores, by the top of each repository. */
  readonly #ignored: Map<string, Set<string>> = new Map();
  readonly #listings: Map<string, Promise<void>> = new Map();

  constructor(inputs: readonly InputText[]) {
    this.#texts = new Map(inputs.map((input) => [this.pathOf(input.name), input]));
    this.#tops = [...new Set(inputs.flatMap(({ top }) => top ?? []))].sort();
    if (this.#tops.length === 0) this.#tops.push(repositoryOf("."));
    const charts = [...this.#texts].flatMap(([path, { top }]) => (top && chartOf(path)) || []);
    this.given = [...new Set([...this.#texts.keys(), ...charts.filter((chart) => this.holds(chart))])];
  }

  /** Files are known by their real folder, which is where kustomize starts their paths from. */
  pathOf(name: string): string {
    return this.#remotePaths.get(name) ?? join(realPath(dirname(resolve(name))), basename(name));
  }

  /** As reports show it. */
  nameOf(path: string): string {
    const remote = remoteFolderOf(path);
    if (!remote) return this.#texts.get(path)?.name ?? (relative("", path) || ".");
    const name = remote.isFile ? remote.label : remote.label + path.slice(remote.top.length).replaceAll(sep, "/");
    this.#remotePaths.set(name, path);
    return name;
  }

  /** It belongs to someone else's chart, base or file, so the user cannot edit it. */
  isRemote(path: string): boolean {
    return remoteFolderOf(path) !== undefined;
  }

  topOf(path: string): string {
    return remoteFolderOf(path)?.top ?? this.#tops.findLast((top) => isWithin(top, path)) ?? (this.#tops[0] as string);
  }

  /** From the top of the repository down to the file's folder. */
  foldersAbove(file: string): string[] {
    const top = this.topOf(file);
    return isWithin(top, dirname(file)) ? pathsDownTo(dirname(file)).slice(pathsDownTo(top).length - 1) : [top];
  }

  /** `from` is the file or folder that names the path. What is remote can name only its own files. */
  holds(path: string, from: string = path): boolean {
    const remote = remoteFolderOf(from);
    return (remote ? [remote.top] : this.#tops).some((top) => isInRepository(top, path));
  }

  isFolder(path: string, from: string = path): boolean {
    return this.holds(path, from) && isFolder(path);
  }

  /** By the files of this name above it, such as .gitignore. Unlike git's list, they also tell of a file that is absent. */
  isIgnored(path: string, name: string): boolean {
    const isListed = (inner: string): boolean =>
      this.foldersAbove(inner).reduce((isIgnored, folder) => {
        const file = join(folder, name);
        const rules =
          this.#ignores.get(file) ?? (existsSync(file) && ignore({ ignorecase: false }).add(this.input(file).text));
        this.#ignores.set(file, rules);
        if (!rules || inner === folder || !isWithin(folder, inner)) return isIgnored;
        const end = inner === path ? "" : "/";
        const { ignored, unignored } = rules.test(relative(folder, inner).replaceAll(sep, "/") + end);
        return ignored || (isIgnored && !unignored);
      }, false);
    // No rule brings back a file below a folder that is ignored.
    return [...this.foldersAbove(path), path].some(isListed);
  }

  /** Call it before `isIgnoredByGit`. */
  async listIgnored(): Promise<void> {
    const list = async (top: string): Promise<void> => {
      const flags = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
      const outcome = await runGit(["-C", top, "--git-dir", ".git", "ls-files", ...flags]);
      const paths = outcome && !outcome.error ? String(outcome.output).split("\0").filter(Boolean) : [];
      this.#ignored.set(top, new Set(paths.map((path) => resolve(top, path))));
    };
    await Promise.all(this.#tops.map((top) => ensure(this.#listings, top, () => list(top))));
  }

  /** The file or the folder lies only on this machine, or is a link to one that does. */
  isIgnoredByGit(path: string): boolean {
    const ignored = this.#ignored.get(this.topOf(path));
    return !!ignored?.size && [path, realPath(path)].flatMap(pathsDownTo).some((each) => ignored.has(each));
  }

  /** @throws {NotBuilt} at the place that names the file, unless it is a plain file of the repository. */
  bytes(path: string, place?: Place): Buffer {
    const remote = remoteFolderOf(path);
    remote?.read.add(realPath(path));
    if (remote?.leftOut.has(realPath(path)))
      throw new NotBuilt("unchecked", `${this.nameOf(path)} is not stored; "kubekinds add" pins what is used`, place);
    let fault = OUTSIDE;
    try {
      if (this.holds(path)) {
        if (statSync(path, { bigint: true }).isFile()) return readFileSync(path);
        fault = "is not a file";
      }
    } catch (error) {
      fault = `cannot be read: ${describeError(error)}`;
    }
    throw new NotBuilt("invalid", `${this.nameOf(path)} ${fault}`, place);
  }

  /**
   * A file that cannot be read counts as empty. The build that needs it will say what is wrong.
   *
   * @throws {NotBuilt} for a remote file that was not stored.
   */
  input(path: string): InputText {
    let input = this.#texts.get(path);
    if (!input) {
      input = { name: this.nameOf(path), text: "", discovered: true };
      try {
        input.text = decodeText(this.bytes(path));
      } catch (error) {
        if (error instanceof NotBuilt && error.verdict === "unchecked") throw error;
      }
      this.#texts.set(path, input);
    }
    return input;
  }

  documents(path: string): YamlDocument[] {
    return documentsIn(this.input(path).text);
  }

  /** The file's objects, with the items of Lists unpacked. */
  manifests(path: string): Manifest[] {
    const found = this.#manifests.get(path) ?? [...findManifests(this.input(path))].filter(({ hasValue }) => hasValue);
    this.#manifests.set(path, found);
    return found;
  }
}

export function addAll(files: Set<string>, more: Iterable<string>): void {
  for (const file of more) files.add(file);
}

/** Those that are not empty. One that cannot be parsed has the value undefined. */
export function documentsIn(text: string): YamlDocument[] {
  const reader = new DocumentReader();
  return [...splitDocuments(text)].map((source) => reader.read(source)).filter(({ value }) => value !== null);
}

export function lineOf({ source }: YamlDocument, path: Readonly<Path>): number {
  const map = new DocumentMap(source);
  return map.position(map.locate(path).start).line;
}
