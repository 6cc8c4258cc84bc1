// Reads a chart into memory, with its packed subcharts unpacked and the dependencies that it lacks added. Helm never sees
// the repository, but only an archive of these files.
import { existsSync, readdirSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { objectsAt, textAt } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import { OUTSIDE, realPath } from "../../files/repository.js";
import { MAX_BYTES, MAX_FILES, unpack } from "../../remotes/archives.js";
import type { ChartReference, Remotes } from "../../remotes/remotes.js";
import { NotBuilt, type Place } from "../deployer.js";
import { documentsIn, lineOf, type SourceFiles } from "../source-files.js";
import { helmignore, type IsIgnored } from "./helmignore.js";

const MAX_DEPTH = 8;
const PACKED_SUBCHART = /^(?:charts\/[^/]+\/)*charts\/[^/]+\.tgz$/;

/** A folder that `SourceFiles` holds. One that was unpacked has been through its .helmignore already. */
export interface ChartFolder {
  path: string;
  isUnpacked: boolean;
}

export class ChartFiles {
  /** By their paths from the chart's folder. */
  readonly bytes: Map<string, Buffer> = new Map();
  /** For each of them that is neither packed nor downloaded, where it was read. */
  readonly paths: Map<string, string> = new Map();
  #size: number = 0;
  #entries: number = 0;

  /** `packsDependencies`: they are put into charts/ as archives, which the chart's own .helmignore may then hide. */
  constructor(
    private readonly sources: SourceFiles,
    private readonly remotes: Remotes,
    private readonly packsDependencies: boolean,
  ) {}

  /** The first document of one of its files. */
  read(path: string): unknown {
    return documentsIn(new TextDecoder().decode(this.bytes.get(path)))[0]?.value;
  }

  /** @throws {NotBuilt} */
  async add(folder: ChartFolder, prefix: string = "", depth: number = 0): Promise<void> {
    const rules = join(folder.path, ".helmignore");
    const isIgnored = helmignore(folder.isUnpacked ? "" : this.sources.input(rules).text, rules);
    await this.#addFolder(folder, "", prefix, isIgnored, []);
    const subcharts = [...this.bytes.keys()].filter(
      (path) => path.startsWith(prefix) && /^charts\/[^/_.][^/]*\/Chart\.yaml$/.test(path.slice(prefix.length)),
    );
    const present = new Set(subcharts.map((path) => textAt(this.read(path), "name")));
    const locked = ["Chart.lock", "requirements.lock"].flatMap((name) => this.#dependenciesIn(prefix + name));
    const added = new Set<string>();
    for (const list of ["Chart.yaml", "requirements.yaml"]) {
      for (const [index, dependency] of this.#dependenciesIn(prefix + list).entries()) {
        const [name = "", repository] = [textAt(dependency, "name"), textAt(dependency, "repository")];
        // Helm says what is wrong with one that has no repository, or is a part of a circle.
        if (!repository || present.has(name) || !/^\w[\w.-]*$/.test(name) || depth > MAX_DEPTH) continue;
        const version = versionOf(dependency, locked);
        const archive = `charts/${name}-${version?.replace(/[^\w.+-]/g, "")}.tgz`;
        const isHidden = this.packsDependencies && (isIgnored("charts", true) || isIgnored(archive, false));
        if (isHidden || added.has(archive)) continue;
        added.add(archive);
        const found = await this.#find(folder, { repository, name, version }).catch((error: unknown) => {
          throw error instanceof NotBuilt
            ? new NotBuilt(error.verdict, error.message, this.#placeOf(prefix + list, index))
            : error;
        });
        await this.add(found, `${prefix}${archive}.d/`, depth + 1);
        if (!found.isUnpacked) this.#requireVersion(name, textAt(dependency, "version"), `${prefix}${archive}.d/`);
      }
    }
  }

  /** Helm does not build a file:// dependency of another version. It can read the range, so a template asks it. */
  #requireVersion(name: string, range: string | undefined, folder: string): void {
    const version = textAt(this.read(`${folder}Chart.yaml`), "version");
    if (!range || !version) return;
    const test = `semverCompare ${JSON.stringify(range)} ${JSON.stringify(version)}`;
    const template = `{{ if not (${test}) }}{{ fail "the chart ${name} lacks the version that is asked for" }}{{ end }}`;
    this.bytes.set(`templates/dependency-${this.bytes.size}.kubekinds`, Buffer.from(template));
  }

  #dependenciesIn(path: string): Fields[] {
    return objectsAt(this.read(path), "dependencies.*").map(({ value }) => value);
  }

  #placeOf(list: string, index: number): Place | undefined {
    const file = this.paths.get(list);
    const [document] = file ? this.sources.documents(file) : [];
    return file && document ? { file, line: lineOf(document, ["dependencies", index, "repository"]) } : undefined;
  }

  async #find(parent: ChartFolder, reference: ChartReference): Promise<ChartFolder> {
    const { name, repository } = reference;
    if (!repository.startsWith("file://")) return { path: await this.remotes.chart(reference), isUnpacked: true };
    const path = resolve(parent.path, repository.slice("file://".length));
    if (!path.includes("\0") && this.sources.isFolder(path, parent.path))
      return { path: realPath(path), isUnpacked: false };
    throw new NotBuilt("invalid", `the chart ${name}, which it depends on, is not in the repository`);
  }

  /** `above` are the real folders on the way here, which a link may lead back to. */
  async #addFolder(
    top: ChartFolder,
    below: string,
    prefix: string,
    isIgnored: IsIgnored,
    above: string[],
  ): Promise<void> {
    const folder = join(top.path, below);
    const real = realPath(folder);
    this.#count(0);
    for (const name of above.includes(real) ? [] : readdirSync(folder)) {
      const [path, inChart] = [join(folder, name), below + name];
      if (/^(?:\.git|node_modules)$/.test(name) || !existsSync(path)) continue;
      const [isFolder, isHeld] = [this.sources.isFolder(path, top.path), this.sources.holds(path, top.path)];
      if (isIgnored(inChart, isFolder || !isHeld)) continue;
      if (isFolder) await this.#addFolder(top, `${inChart}/`, prefix, isIgnored, [...above, real]);
      else if (isHeld)
        await this.#addFile(prefix + inChart, this.sources.bytes(path), !this.sources.isRemote(path) && path);
      else if (!this.sources.isIgnored(path, ".gitignore"))
        throw new NotBuilt("invalid", `${this.sources.nameOf(path)} ${OUTSIDE}`);
    }
  }

  /** Links and archives could otherwise multiply without end. */
  #count(bytes: number): void {
    this.#size += bytes;
    if (this.#size > MAX_BYTES || ++this.#entries > MAX_FILES)
      throw new NotBuilt("invalid", `the chart has more than ${MAX_BYTES / 2 ** 20} MiB or ${MAX_FILES} files`);
  }

  async #addFile(path: string, bytes: Buffer, readAt: string | false): Promise<void> {
    this.#count(bytes.length);
    // In an archive, helm would take a backslash for the end of a folder's name.
    if (path.includes("\\")) return;
    if (!PACKED_SUBCHART.test(path)) {
      this.bytes.set(path, bytes);
      if (readAt) this.paths.set(path, readAt);
      return;
    }
    const files = await unpack(bytes, true).catch(() => {
      throw new NotBuilt("invalid", `${posix.basename(path)} is not the archive of a chart`);
    });
    for (const file of files) {
      const inner = posix.join(`${path}.d`, ...file.path.split(/[\\/]/).slice(1));
      if (file.bytes && !file.isLink && inner.startsWith(`${path}.d/`)) await this.#addFile(inner, file.bytes, false);
    }
  }
}

/** The chart's lock says which version a range came to. */
function versionOf({ name, repository, version }: Fields, locked: readonly Fields[]): string | undefined {
  const wanted = typeof version === "string" || typeof version === "number" ? String(version) : undefined;
  if (/^v?\d+\.\d+\.\d+(?:[-+]\S*)?$/.test(wanted ?? "")) return wanted;
  const entry = locked.find((each) => each.name === name && each.repository === repository);
  return textAt(entry, "version") ?? wanted;
}
