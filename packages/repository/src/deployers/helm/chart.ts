// A chart that has been read, once for all its releases, and the archives of it that helm is given.
import { gzipSync } from "node:zlib";
import { ensure, textAt } from "@kubekinds/cluster/internal";
import { packTar } from "modern-tar";
import { NotBuilt, type RenderOptions } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { actionsOf, HELPERS_FILE, rewriteActions } from "./actions.js";
import { ChartFiles, type ChartFolder } from "./chart-files.js";
import { closedSchema, schemasAmong } from "./schema.js";

export const TEMPLATE: RegExp = /^(?:charts\/[^/]+\/)*templates\//;
const SCHEMA = /^(?:charts\/[^/]+\/)*values\.schema\.json$/;
/** An API group, where a version follows it or a key says that it is one. */
const GROUP = /(?<![\w.-])[a-z][a-z\d.-]{1,250}(?=\/(?:v\d|[%"]))|(?<=[gG]roup: {1,9}["']?)[a-z][a-z\d.-]{1,250}/g;

export interface Variant {
  hasSchemas: boolean;
  /** The text that stands in place of its values.yaml. */
  defaults: string | undefined;
  /** For a release that sees a cluster. */
  cluster: { helpers: string; isUpgrade: boolean } | undefined;
}

export function groupsIn(texts: Iterable<string>): string[] {
  return [...new Set([...texts].flatMap((text) => text.match(GROUP) ?? []))].filter((word) => word.includes("."));
}

export class Chart {
  /** Its files that are text. */
  readonly texts: Map<string, string> = new Map();
  readonly name: string | undefined;
  /** The API groups that it may ask the cluster about. Undefined if it does not ask. */
  readonly groups: string[] | undefined;
  /** The kinds that it looks up. Undefined if one of them is computed. */
  readonly lookedUpKinds: string[] | undefined;
  /** Undefined for one that refers to a document that cannot be had. */
  readonly schemas: Map<string, string | undefined> = new Map();
  readonly #archives: Map<string, Promise<Buffer>> = new Map();

  constructor(readonly files: ChartFiles) {
    for (const [path, bytes] of files.bytes) if (!bytes.includes(0)) this.texts.set(path, String(bytes));
    this.name = textAt(files.read("Chart.yaml"), "name");
    const textsAt = (pattern: RegExp): string[] =>
      [...this.texts].flatMap(([path, text]) => (pattern.test(path) ? text : []));
    const written = [...textsAt(TEMPLATE), ...textsAt(/(?:^|\/)values\.yaml$/)];
    this.groups = written.some((text) => text.includes("APIVersions")) ? groupsIn(written) : undefined;
    const kinds = textsAt(TEMPLATE)
      .filter((text) => text.includes("lookup"))
      .flatMap(actionsOf)
      .flatMap((tokens) => tokens.flatMap((token, at) => (token === "lookup" ? (tokens[at + 2] ?? "") : [])));
    this.lookedUpKinds = kinds.every((kind) => /^"\w+"$/.test(kind))
      ? kinds.map((kind) => kind.slice(1, -1))
      : undefined;
  }

  archive(variant: Variant): Promise<Buffer> {
    return ensure(this.#archives, JSON.stringify(variant), async () => {
      const { hasSchemas, defaults, cluster } = variant;
      const files = new Map<string, Buffer>();
      for (const [path, bytes] of this.files.bytes) {
        if (SCHEMA.test(path)) files.set(path, Buffer.from((hasSchemas && this.schemas.get(path)) || "{}"));
        else if (cluster && TEMPLATE.test(path) && /lookup|APIVersions|\.Revision/.test(this.texts.get(path) ?? ""))
          files.set(path, Buffer.from(rewriteActions(String(bytes), cluster.isUpgrade)));
        else files.set(path, bytes);
      }
      if (defaults !== undefined) files.set("values.yaml", Buffer.from(defaults));
      if (cluster) files.set(HELPERS_FILE, Buffer.from(cluster.helpers));
      const mtime = new Date(0);
      const entries = [...files].map(([path, body]) => ({
        header: { name: `chart/${path}`, size: body.length, mtime },
        body,
      }));
      return gzipSync(await packTar(entries), { level: 1 });
    });
  }
}

const charts: WeakMap<SourceFiles, Map<string, Promise<Chart>>> = new WeakMap();

/** @throws {NotBuilt} */
export function readChart(
  folder: ChartFolder,
  packsDependencies: boolean,
  sources: SourceFiles,
  { remotes }: RenderOptions,
): Promise<Chart> {
  const download = async (url: string): Promise<Buffer | undefined> => {
    try {
      return sources.bytes(await remotes.file(url));
    } catch (error) {
      if (error instanceof NotBuilt) return undefined;
      throw error;
    }
  };
  const read = ensure(charts, sources, () => new Map());
  return ensure(read, JSON.stringify([folder, packsDependencies]), async () => {
    const files = new ChartFiles(sources, remotes, packsDependencies);
    await files.add(folder);
    const [chart, own] = [new Chart(files), schemasAmong(files.bytes)];
    for (const [path, bytes] of files.bytes)
      if (SCHEMA.test(path))
        chart.schemas.set(path, await closedSchema(bytes, async (url) => own(url) ?? download(url)));
    return chart;
  });
}
