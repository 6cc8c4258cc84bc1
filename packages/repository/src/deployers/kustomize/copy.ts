// Kustomize never sees the repository. It builds a copy, which has the same folders but only the files that the root
// names. We write each kustomization and plugin configuration there, from the fields that we know, and every path in
// them is one that we made up. So no text of the repository can be taken for a URL, a flag or a path outside.
import { existsSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { matchesAt, textAt } from "@kubekinds/cluster/internal";
import { didYouMean, type Fields, isObject, nearest } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { DocumentMap, type Path, type YamlDocument } from "@kubekinds/yaml/internal";
import type { Permission } from "../../documents/input-text.js";
import { OUTSIDE, realPath } from "../../files/repository.js";
import { NotBuilt, type Place } from "../deployer.js";
import { redact, scalarsIn } from "../redact.js";
import { documentsIn, lineOf, type SourceFiles } from "../source-files.js";
import {
  KUSTOMIZATION,
  kustomizationsIn,
  PLUGIN,
  type Reference,
  referencesIn,
  rewrite,
  type Shape,
} from "./kustomization.js";

/** What kustomize takes for a URL or a git repository. */
const REMOTE = /^(?:[a-z][a-z+]*:\/\/|git::|gh:|github\.com[/:]|[\w.-]+@[\w.-]+[/:])/i;
const CHART_HOME = ".kubekinds-charts";
/** A kustomization that has only these gathers configurations, and cannot change what they say. */
const GATHERS = /^(?:apiVersion|kind|metadata|resources|bases)$/i;

/** A file of the copy, or a chart. */
export interface Entry {
  /** What it stands for. */
  file: string;
  /** Where that is named. */
  place?: Place | undefined;
  /** What we write. With none, the file is copied. */
  text?: () => string;
  role?: Reference["role"] | "chart";
  /** For a generator's file: the generator as we write it, and whether the file has lines of KEY=VALUE. */
  generator?: { isSecret: boolean; isEnv: boolean; read(): unknown };
}

/** Finding it runs no program and writes nothing, so it also tells roots from bases. */
export class KustomizeCopy {
  /** By the paths that they would have in the repository. */
  readonly entries: Map<string, Entry> = new Map();
  readonly files: Set<string> = new Set();
  /** Kustomizations and patch files, in the order in which they are applied. */
  readonly editors: string[] = [];
  /** Every kustomization and plugin configuration, as we write it. */
  readonly settings: Fields[] = [];
  /** What is wrong with the root, and what it does only with a permission. */
  readonly obstacles: NotBuilt[] = [];
  hasCharts: boolean = false;
  /** The first place that names a remote kustomization or configuration, which we cannot read beforehand. */
  unseen: Place | undefined;
  /** Each folder of configurations with its user, so that a circle ends. */
  readonly #gathered: Set<string> = new Set();

  constructor(private readonly sources: SourceFiles) {}

  needs(permission: Permission): boolean {
    return this.obstacles.some(({ verdict }) => verdict === permission);
  }

  /** `file` need not lie in `folder`, which is where the paths start from. */
  addKustomization(value: Fields, folder: string, file: string, name: string, document?: YamlDocument): void {
    const entry: Entry = { file, text: () => toYaml(written) };
    this.entries.set(join(folder, name), entry);
    const placeOf = (path: Path): Place | undefined => document && { file, line: lineOf(document, path) };
    const written = this.#rewrite(value, KUSTOMIZATION, folder, file, placeOf);
    const { helmCharts = [], helmChartInflationGenerator: older, helmGlobals } = written;
    const renamed = matchesAt({ older }, "older.*").map(({ value: chart }) => {
      const { chartName, chartVersion, chartRepoUrl, values, valuesLocal, valuesMerge, releaseName } = chart as Fields;
      const source = { name: chartName, version: chartVersion, repo: chartRepoUrl };
      return { ...source, valuesFile: values, valuesInline: valuesLocal, valuesMerge, releaseName };
    });
    const charts = [helmCharts ?? [], renamed].flat();
    const home = textAt(helmGlobals ?? [older].flat().findLast((chart) => textAt(chart, "chartHome")), "chartHome");
    for (const [index, chart] of charts.entries())
      if (isObject(chart)) this.#addChart(chart, home, folder, placeOf(["helmCharts", index]));
    delete written.helmChartInflationGenerator;
    if (charts.length > 0) Object.assign(written, { helmCharts: charts, helmGlobals: { chartHome: CHART_HOME } });
  }

  #stop(verdict: NotBuilt["verdict"], reason: string, place: Place | undefined): [] {
    this.obstacles.push(new NotBuilt(verdict, reason, place));
    return [];
  }

  #add(folder: string, entry: Entry): string {
    const name = `.kubekinds-${this.entries.size}`;
    this.entries.set(join(folder, name), entry);
    return name;
  }

  #mappingIn(document: YamlDocument | undefined, file: string): Fields | undefined {
    if (isObject(document?.value)) return document.value;
    const [problem] = document?.problems ?? [];
    const fault = problem
      ? `is malformed: ${redact(problem.message, [this.sources.input(file).text], [])}`
      : "is no mapping";
    const line = document && problem ? new DocumentMap(document.source).position(problem.offset).line : 1;
    this.#stop("invalid", `${basename(file)} ${document ? fault : "is empty"}`, { file, line });
  }

  /** The folder's one kustomization. */
  #open(folder: string, place: Place | undefined): { file: string; document: YamlDocument; value: Fields } | undefined {
    const [file, second] = kustomizationsIn(folder);
    const fault = second ? "has more than one kustomization" : file ? OUTSIDE : "has no kustomization";
    if (!file || second || !this.sources.holds(file))
      return void this.#stop("invalid", `${this.sources.nameOf(folder)} ${fault}`, place);
    this.files.add(file);
    const [document] = this.sources.documents(file);
    const value = this.#mappingIn(document, file);
    return document && value && { file, document, value };
  }

  #rewrite(
    value: Fields,
    shape: Shape,
    folder: string,
    file: string,
    placeOf: (path: Path) => Place | undefined,
  ): Fields {
    const unknownField = (path: Path, known: string[]): void => {
      const key = String(path.at(-1));
      // The field is not quoted: in a broken secretGenerator, it may be a value.
      const reason = `kustomize has no such field${didYouMean(nearest(key, known))}`;
      // Kustomize passes over what a plugin does not know.
      if (shape === KUSTOMIZATION) this.#stop("invalid", reason, placeOf(path));
    };
    const reference = (found: Reference): string | string[] => {
      const { role, name, field, path } = found;
      const isSecret = /^secretGenerator$/i.test(String(shape === PLUGIN ? textAt(value, "kind") : path[0]));
      const read = (): unknown =>
        shape === PLUGIN
          ? written
          : [isSecret ? written.secretGenerator : written.configMapGenerator].flat()[Number(path[1])];
      const generator = role === "generated" ? { isSecret, isEnv: field !== "files", read } : undefined;
      const copied = this.#follow(found, folder, {
        file,
        role,
        generator,
        get place() {
          return placeOf(path);
        },
      });
      return field === "files" ? `${found.key ?? basename(name)}=${copied}` : copied;
    };
    const written = rewrite(value, shape, { reference, unknownField });
    this.settings.push(written);
    return written;
  }

  /** What the copy calls it. `from` has the file that names it. Configurations are added to `user`, which runs them. */
  #follow({ role, name, isInline }: Reference, folder: string, from: Entry, user: string = folder): string | string[] {
    if (isInline && role === "plugin") return this.#addPlugins(documentsIn(name), user, from, true);
    if (isInline) return this.#add(folder, Object.assign(from, { text: () => name }));
    if (REMOTE.test(name) && !/[\\/]\.\.(?:[\\/]|$)/.test(name) && !existsSync(resolve(folder, name))) {
      if (role === "plugin" || (role === "resource" && !/\.(?:ya?ml|json)$/.test(name))) this.unseen ??= from.place;
      // The URL may hold a password, so the place stands for it.
      this.#stop("fetch", "it downloads a remote file or base", from.place);
      return name;
    }
    const path = this.sources.pathOf(resolve(folder, name));
    // A literal that is listed under files by mistake has a value for its path.
    const shown = from.generator?.isSecret ? "this file of the secretGenerator" : name;
    const mayBeAbsent = role === "generated" && this.sources.isIgnored(path, ".gitignore");
    if (!mayBeAbsent && !this.sources.holds(path)) return this.#stop("invalid", `${shown} ${OUTSIDE}`, from.place);
    if (!mayBeAbsent && !existsSync(path)) return this.#stop("invalid", `${shown} does not exist`, from.place);
    if ((role === "resource" || role === "plugin") && this.sources.isFolder(path))
      return this.#addFolder(realPath(path), role, from, user);
    this.files.add(path);
    if (role === "patch") this.editors.push(path);
    from.file = path;
    return role === "plugin"
      ? this.#addPlugins(this.sources.documents(path), user, from, false)
      : this.#add(user, from);
  }

  #addFolder(folder: string, role: Reference["role"], from: Entry, user: string): string | string[] {
    const link = `./${relative(user, folder).replaceAll(sep, "/")}`;
    const isNew = !kustomizationsIn(folder).some((file) => this.entries.has(file));
    const opened = isNew ? this.#open(folder, from.place) : undefined;
    if (!opened) return role === "plugin" && isNew ? [] : link;
    const { file, document, value } = opened;
    if (role === "plugin" && Object.keys(value).every((key) => GATHERS.test(key)) && !this.#gathered.has(user + link)) {
      this.#gathered.add(user + link);
      return referencesIn(value).flatMap((each) =>
        this.#follow({ ...each, role }, folder, { file, place: { file, line: lineOf(document, each.path) } }, user),
      );
    }
    if (role === "plugin")
      this.#stop("plugins", "it changes the configurations of plugins before they run", from.place);
    this.addKustomization(value, folder, file, basename(file), document);
    this.editors.push(file);
    return link;
  }

  #addPlugins(documents: YamlDocument[], folder: string, from: Entry, isInline: boolean): string[] {
    const { file } = from;
    return documents.flatMap((document) => {
      const placeOf = (path: Path): Place | undefined =>
        isInline ? from.place : { file, line: lineOf(document, path) };
      const value = this.#mappingIn(document, file);
      if (!value) return [];
      const isBuiltIn = value.apiVersion === "builtin";
      if (!isBuiltIn) this.#stop("plugins", `it runs the plugin ${textAt(value, "kind")}`, placeOf([]));
      const written = isBuiltIn ? this.#rewrite(value, PLUGIN, folder, file, placeOf) : undefined;
      if (written?.kind === "HelmChartInflationGenerator") {
        this.#addChart(written, textAt(written, "chartHome"), folder, placeOf([]));
        written.chartHome = CHART_HOME;
      }
      return this.#add(folder, { file, text: () => (written ? toYaml(written) : document.source.text) });
    });
  }

  /** Kustomize hands these fields to helm as arguments and paths. */
  #addChart(chart: Fields, home: string | undefined, folder: string, place: Place | undefined): void {
    // Kustomize takes a number for its text.
    const textOf = (key: string): string => scalarsIn(chart[key]).join();
    const [name, version, repo] = [textOf("name"), textOf("version"), textOf("repo")];
    const local = resolve(folder, home ?? "charts", repo && version ? `${name}-${version}` : "", name);
    this.hasCharts = true;
    // With it, helm's error has all that the chart rendered.
    delete chart.debug;
    if (textOf("releaseName").startsWith("-")) this.#stop("invalid", "a releaseName cannot start with -", place);
    // Unlike a chart's templates, this one can read variables and look up hosts.
    if (textOf("nameTemplate").includes("{{")) this.#stop("plugins", "helm runs its nameTemplate", place);
    if (name && this.sources.isFolder(local)) {
      const file = join(realPath(local), "Chart.yaml");
      this.files.add(file);
      Object.assign(chart, {
        name: this.#add(join(folder, CHART_HOME), { file, place, role: "chart" }),
        repo: undefined,
      });
    } else if (!repo) this.#stop("invalid", `the chart ${name} is not in the repository, and names no repo`, place);
    else if (/^[-.]|[\\/]/.test(name) || /[\\/]/.test(version))
      this.#stop("invalid", "the name and the version of a chart cannot be paths or flags", place);
    else this.#stop("fetch", `it downloads the chart ${name}`, place);
  }
}
