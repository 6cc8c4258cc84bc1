// Helm never sees the repository. It renders a copy of the chart that has only plain files of the repository, archives
// that we packed, and no schema that names another document, because helm would fetch or read that.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { objectsAt, textAt } from "@kubekinds/cluster/internal";
import { toYaml } from "@kubekinds/yaml";
import { packTar, unpackTar } from "modern-tar";
import { mayHoldSecret } from "../../documents/secrets/detect.js";
import { isWithin, OUTSIDE, realPath } from "../../files/repository.js";
import { runProgram } from "../../programs.js";
import { UsageError } from "../../usage-error.js";
import { confinedTo, NotBuilt, type RenderOptions } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { explainHelm, valuesIn } from "./errors.js";

/** Links and archives could otherwise multiply without end. */
const MAX_BYTES = 500 * 2 ** 20;
const MAX_FILES = 100_000;
const MAX_DEPTH = 8;
const REFERENCE = /"\$(?:ref|dynamicRef|recursiveRef)"/;
/** Helm has these built in. */
const DIALECT = /^https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/(?:2019-09|2020-12)\/)?schema#?$/;

export class ChartCopy {
  /** The templates and the values, by their paths in the copy. */
  readonly texts: Map<string, string> = new Map();
  warning: string | undefined;
  /** What templates can read through .Files. */
  readonly #data: Buffer[] = [];
  #bytes: number = 0;
  #files: number = 0;

  constructor(
    private readonly sources: SourceFiles,
    private readonly options: RenderOptions,
    private readonly scratch: string,
  ) {}

  /** Any value may end up in a Secret, and a Secret's template may have some of its own, or read them from files. */
  secrets(): string[] {
    const written = [...this.texts].flatMap(([name, text]) =>
      !name.includes("/templates/") ? valuesIn(text) : mayHoldSecret(text) ? text : [],
    );
    return written.some((text) => text.includes(".Files")) ? [...written, ...this.#data.map(String)] : written;
  }

  /** @throws {NotBuilt} */
  async helm(args: string[]): Promise<string> {
    const outcome = await runProgram("helm", args, confinedTo(this.scratch, this.options.fetch));
    if (!outcome) throw new UsageError("helm is not on the PATH, and a chart needs it");
    if (outcome.error === undefined) return String(outcome.output);
    const failure = explainHelm(outcome.error.replaceAll(this.scratch + sep, ""), this);
    throw args[0] === "template" ? failure : new NotBuilt("unchecked", failure.message);
  }

  /** Copies a chart, with the dependencies that it lacks. */
  async add(folder: string, copy: string, depth: number = 0): Promise<void> {
    await this.#addFolder(folder, copy, []);
    const lists = ["Chart.yaml", "requirements.yaml"].map((name) => join(folder, name));
    const dependencies = lists.flatMap((file) => objectsAt(this.sources.documents(file)[0]?.value, "dependencies.*"));
    const charts = join(copy, "charts");
    const remote = [];
    for (const { value } of dependencies) {
      const [name = "", repository] = [textAt(value, "name"), textAt(value, "repository")];
      const present = existsSync(charts) ? readdirSync(charts) : [];
      const isIt = (other: string): boolean => other.replace(/-v?\d+\.\d.*$/, "") === name;
      // Helm says what is wrong with one that has no repository, or is a part of a circle.
      if (!repository || present.some(isIt) || !/^\w[\w.-]*$/.test(name) || depth > MAX_DEPTH) continue;
      const local = /^file:\/\//.test(repository) && resolve(folder, repository.slice("file://".length));
      if (!local) remote.push({ name, repository, version: value.version });
      else if (this.sources.isFolder(local)) await this.add(realPath(local), join(charts, name), depth + 1);
      else throw new NotBuilt("invalid", `the chart ${name}, which it depends on, is not in the repository`);
    }
    if (remote.length === 0) return;
    if (!this.options.fetch) throw new NotBuilt("fetch", `it downloads the chart ${remote[0]?.name}`);
    // They are downloaded for a chart of ours, and then copied like any other.
    const download = join(this.scratch, `download-${this.#files++}`);
    mkdirSync(download);
    writeFileSync(
      join(download, "Chart.yaml"),
      toYaml({ apiVersion: "v2", name: "download", version: "1.0.0", dependencies: remote }),
    );
    await this.helm(["dependency", "update", download]);
    for (const name of readdirSync(join(download, "charts")))
      await this.#addFile(join(charts, name), readFileSync(join(download, "charts", name)));
  }

  /** `above` are the real folders on the way here, which a link may lead back to. */
  async #addFolder(folder: string, copy: string, above: string[]): Promise<void> {
    this.#count(0);
    const real = realPath(folder);
    for (const name of above.includes(real) ? [] : readdirSync(folder)) {
      const path = join(folder, name);
      if (/^(?:\.git|node_modules)$/.test(name) || !existsSync(path)) continue;
      if (this.sources.isFolder(path)) await this.#addFolder(path, join(copy, name), [...above, real]);
      else if (this.sources.holds(path)) await this.#addFile(join(copy, name), this.sources.bytes(path));
      else if (![".helmignore", ".gitignore"].some((rules) => this.sources.isIgnored(path, rules)))
        throw new NotBuilt("invalid", `${this.sources.nameOf(path)} ${OUTSIDE}`);
    }
  }

  #count(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > MAX_BYTES || ++this.#files > MAX_FILES)
      throw new NotBuilt("invalid", `the chart has more than ${MAX_BYTES / 2 ** 20} MiB or ${MAX_FILES} files`);
  }

  async #addFile(path: string, bytes: Buffer): Promise<void> {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await this.#contentOf(path, bytes));
  }

  async #contentOf(path: string, bytes: Buffer): Promise<Buffer> {
    this.#count(bytes.length);
    const name = relative(this.scratch, path).replaceAll(sep, "/");
    // Helm takes the first part of the path below charts/ for the subchart.
    if (/\/charts\/[^/]+\.tgz$/i.test(name)) return this.#repack(path, bytes);
    if (/\/templates\/|\/values\.yaml$/.test(name)) this.texts.set(name, String(bytes));
    else this.#data.push(bytes);
    return /^values\.schema\.json$/i.test(basename(path)) ? Buffer.from(this.#closedSchema(bytes)) : bytes;
  }

  /** It stays an archive, because the parent's .helmignore would apply to its files in a folder. */
  async #repack(file: string, archive: Buffer): Promise<Buffer> {
    const unpack = async (): ReturnType<typeof unpackTar> =>
      unpackTar(gunzipSync(archive, { maxOutputLength: MAX_BYTES }));
    const entries = await unpack().catch(() => {
      throw new NotBuilt("invalid", `${basename(file)} is not the archive of a chart`);
    });
    const kept = [];
    for (const { header, data } of entries) {
      const path = join(file, ...header.name.split(/[\\/]/).slice(1));
      if (header.type !== "file" || !isWithin(file, dirname(path))) continue;
      const body = await this.#contentOf(path, Buffer.from(data ?? []));
      kept.push({ header: { name: `chart/${relative(file, path).replaceAll(sep, "/")}`, size: body.length }, body });
    }
    return gzipSync(await packTar(kept), { level: 1 });
  }

  /** With no $id, a reference that starts with # cannot lead out of the schema. One with any other is left out whole. */
  #closedSchema(bytes: Buffer): string {
    let isOpen = false;
    const { fetch } = this.options;
    function reviver(this: unknown, key: string, value: unknown): unknown {
      if (typeof value !== "string") return value;
      const isAllowed = value.startsWith("#") || (fetch && /^https?:\/\//.test(value));
      if (REFERENCE.test(`"${key}"`) && !isAllowed) isOpen = true;
      // With no reference below it, an id changes nothing, and may be a part of a value in an enum.
      const isBase = /^\$?id$/.test(key) && REFERENCE.test(JSON.stringify(this));
      return isBase || (key === "$schema" && !DIALECT.test(value)) ? undefined : value;
    }
    let schema: unknown;
    try {
      schema = JSON.parse(new TextDecoder().decode(bytes), reviver);
    } catch {
      throw new NotBuilt("invalid", "a values.schema.json of the chart is not JSON");
    }
    if (!isOpen) return JSON.stringify(schema);
    this.warning = "the chart's values were not checked against a values.schema.json that refers to other documents";
    return "{}";
  }
}
