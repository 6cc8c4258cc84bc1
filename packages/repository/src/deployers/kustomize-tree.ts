// Finds all that a kustomization uses, without running kustomize. That tells roots from bases, and stops a build that
// would download something before it starts.
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { DocumentMap, type Path, type YamlDocument } from "@kubekinds/yaml/internal";
import { kustomizationIn, referencesIn } from "./kustomization.js";
import { fieldAt, textAt, valuesAt } from "./loose-data.js";
import type { Failure } from "./root.js";
import { documentsIn, type SourceFiles } from "./source-files.js";

/** What kustomize takes for a URL or a git repository. */
const REMOTE = /^(?:[a-z][a-z+]*:\/\/|git::|gh:|github\.com[/:]|[\w.-]+@[\w.-]+[/:])/i;

/** Something that the build does only if the user allows it. */
export interface Need extends Omit<Failure, "isFault"> {
  permission: "fetch" | "plugins";
}

export class KustomizeTree {
  readonly files: Set<string> = new Set();
  /** Kustomizations and patch files, in the order in which they are applied. */
  readonly editors: string[] = [];
  readonly needs: Need[] = [];
  /** The first file or folder that is named and does not exist. */
  missing: Failure | undefined;
  /** The folders that kustomize reads charts from, and downloads them into. */
  readonly chartHomes: string[] = [];

  constructor(private readonly sources: SourceFiles) {}

  /** A file of objects, or a folder with a kustomization. `pluginHome` is set if the objects configure plugins. */
  add(path: string, pluginHome?: string): this {
    const isFolder = statSync(path, { bigint: true, throwIfNoEntry: false })?.isDirectory();
    const file = isFolder ? kustomizationIn(path) : path;
    if (!file || this.files.has(file)) return this;
    this.files.add(file);
    if (isFolder) {
      const [document] = this.sources.documents(file);
      if (document) this.#follow(document, file, dirname(file), pluginHome);
      this.editors.push(file);
    } else if (pluginHome) this.#addPlugins(this.sources.documents(file), file, pluginHome);
    return this;
  }

  #addPlugins(documents: readonly YamlDocument[], file: string, folder: string): void {
    for (const document of documents) {
      const kind = textAt(document.value, "kind");
      const place = { file, line: document.source.line };
      if (textAt(document.value, "apiVersion") !== "builtin")
        this.needs.push({ permission: "plugins", reason: `it runs the plugin ${kind}`, place });
      else if (kind === "HelmChartInflationGenerator") this.#addChart(document.value, document.value, folder, place);
      else this.#follow(document, file, folder);
    }
  }

  #addChart(chart: unknown, globals: unknown, folder: string, place: Need["place"]): void {
    const home = resolve(folder, textAt(globals, "chartHome") || "charts");
    const [name, version] = [textAt(chart, "name"), textAt(chart, "version")];
    const isRemote = textAt(chart, "repo") !== "";
    const chartFile = join(home, isRemote && version ? `${name}-${version}` : "", name, "Chart.yaml");
    this.chartHomes.push(home);
    if (existsSync(chartFile)) this.files.add(chartFile);
    else this.needs.push({ permission: "fetch", reason: `it downloads the chart ${name}`, place });
  }

  /** The document's paths start from `folder`. */
  #follow({ value, source }: YamlDocument, file: string, folder: string, pluginHome?: string): void {
    const placeOf = (path: Path): Need["place"] => {
      const map = new DocumentMap(source);
      return { file, line: map.position(map.locate(path).start).line };
    };
    for (const chart of valuesAt(value, "helmCharts.*"))
      this.#addChart(chart.value, fieldAt(value, "helmGlobals"), folder, placeOf(chart.path));
    for (const { role, name, isInline, path } of referencesIn(value)) {
      const target = resolve(folder, name);
      if (isInline) {
        if (role === "plugin") this.#addPlugins(documentsIn(name), file, folder);
      } else if (REMOTE.test(name)) {
        // The URL may hold a password, so the place stands for it.
        this.needs.push({ permission: "fetch", reason: "it downloads a remote file or base", place: placeOf(path) });
      } else if (!existsSync(target)) {
        // What a generator reads is often secret, and kept out of the repository on purpose.
        this.missing ??= { reason: `${name} does not exist`, isFault: role !== "generated", place: placeOf(path) };
      } else if (role === "resource" || role === "plugin") this.add(target, role === "plugin" ? folder : pluginHome);
      else {
        this.files.add(target);
        if (role === "patch") this.editors.push(target);
      }
    }
  }
}
