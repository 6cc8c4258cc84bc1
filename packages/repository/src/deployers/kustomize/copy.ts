// Kustomize never sees the repository. It builds a copy, which has the same folders but only the files that the root
// names. We write each kustomization and plugin configuration there, from the fields that we know, and every path in
// them is one that we made up. So no text of the repository can be taken for a URL, a flag or a path outside.
import { existsSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { didYouMean, type Fields, isObject, nearest } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { DocumentMap, type Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { isWithin, OUTSIDE, realPath } from "../../files/repository.js";
import { NotBuilt } from "../deployer.js";
import { redact } from "../redact.js";
import type { SourceFiles } from "../source-files.js";
import { addChart, addCharts } from "./chart-entries.js";
import type { ChartUse, Entry, Layer, Scope } from "./entries.js";
import {
  KUSTOMIZATION,
  kustomizationsIn,
  PLUGIN,
  type Reference,
  referencesIn,
  rewrite,
  type Shape,
  type Visitor,
} from "./kustomization.js";
import { type Download, type Remote, remoteOf } from "./remote.js";
import { edited, type KustomizeRequest } from "./request.js";
import { below, lineOnly, respelt, type Written, writtenIn, writtenInText } from "./written.js";

/** A kustomization that has only these gathers configurations, and cannot change what they say. */
const GATHERS = /^(?:apiVersion|kind|metadata|resources|bases)$/i;

type Opened = Written<Fields> & { file: string };

/** Finding it runs no program and writes nothing, so it also tells roots from bases. */
export class KustomizeCopy {
  /** By the paths that they would have in the repository. */
  readonly entries: Map<string, Entry> = new Map();
  /** By their folders. */
  readonly layers: Map<string, Layer> = new Map();
  readonly charts: ChartUse[] = [];
  /** Those of the repository. */
  readonly files: Set<string> = new Set();
  /** Every kustomization and plugin configuration, as we write it. */
  readonly settings: Fields[] = [];
  /** What is wrong with the root, and what it does only with a permission. */
  readonly obstacles: NotBuilt[] = [];
  /** What `downloads` lacks, by its name. The copy is whole only if there is none. */
  readonly wanted: Map<string, Remote & { named: Written }> = new Map();
  readonly folder: string;
  /** Each folder of configurations with its user, so that a circle ends. */
  readonly #gathered: Set<string> = new Set();

  /** `given` are entries that are in no file, by the names that the generated kustomization has for them. */
  constructor(
    readonly request: KustomizeRequest,
    readonly sources: SourceFiles,
    private readonly downloads: ReadonlyMap<string, Download>,
    private readonly given: ReadonlyMap<string, Entry> = new Map(),
  ) {
    const { generated, remoteAt, dropsUnknownFields } = request;
    this.folder = realPath(request.folder);
    const file = join(this.folder, "kustomization.yaml");
    const scope = { folder: this.folder, file, remoteAt: lineOnly(remoteAt, sources) };
    const isGenerated = generated && kustomizationsIn(this.folder).every((own) => request.lacks?.(own));
    const reference = ({ key, name }: Reference): string => (key === undefined ? name : `${key}=${name}`);
    try {
      const own = isGenerated ? { value: generated, originOf: () => undefined, file } : this.#open(scope, undefined);
      if (!own) return;
      const visitor = { ...(!dropsUnknownFields && this.#refusingUnknownFields(own)), reference };
      const merged = edited(respelt(own, rewrite(own.value, KUSTOMIZATION, visitor)), request);
      this.#addKustomization(merged, { ...scope, file: own.file });
    } catch (error) {
      if (!(error instanceof NotBuilt)) throw error;
      this.obstacles.push(error);
    }
  }

  stop(verdict: NotBuilt["verdict"], reason: string, at: Written | Origin | undefined): [] {
    this.obstacles.push(new NotBuilt(verdict, reason, at && "originOf" in at ? at.originOf([]) : at));
    return [];
  }

  add(folder: string, entry: Entry): string {
    const name = `.kubekinds-${this.entries.size}`;
    this.entries.set(join(folder, name), entry);
    return name;
  }

  /** Why a file or a folder cannot be used. It follows the name. */
  faultOf(path: string, { folder, tree }: Scope, isFolder: boolean): string | undefined {
    if (!this.sources.holds(path, folder)) return tree ? "leads outside the remote base" : OUTSIDE;
    if (!existsSync(path)) return "does not exist";
    const restriction = tree ? "kustomize allows that in no remote base" : this.request.refuses?.outside;
    if (restriction && !isFolder && !isWithin(folder, realPath(path)))
      return `is not below its kustomization: ${restriction}`;
    return tree || isFolder ? undefined : this.request.lacks?.(path);
  }

  #needPlugins(reason: string, at: Written | undefined): void {
    const refusal = this.request.refuses?.plugins;
    this.stop(refusal ? "invalid" : "plugins", refusal ? `${reason}: ${refusal}` : reason, at);
  }

  #addKustomization(written: Written<Fields>, scope: Scope): void {
    const { folder, ...entry } = scope;
    this.entries.set(join(folder, basename(scope.file)), { ...entry, text: () => toYaml(layer.value) });
    const layer = { ...this.#rewrite(written, KUSTOMIZATION, scope), folder };
    this.layers.set(folder, layer);
    addCharts(layer, scope, this);
  }

  /** The one kustomization of the scope's folder. */
  #open(scope: Scope, named: Written | undefined): Opened | undefined {
    const { sources } = this;
    const [file, second] = kustomizationsIn(scope.folder);
    const lack = file && this.faultOf(file, scope, false);
    const fault = second ? "has more than one kustomization" : file ? lack : "has no kustomization";
    if (!file || fault)
      return void this.#stopAtPath(`${sources.nameOf(file && !second ? file : scope.folder)} ${fault}`, scope, named);
    if (!scope.remoteAt) this.files.add(file);
    const [written] = writtenIn(file, sources, scope.remoteAt);
    if (written && isObject(written.value)) return { ...(written as Written<Fields>), file };
    // A deployer that merges its own fields takes an empty file for an empty mapping.
    if (!written && !named && this.request.dropsUnknownFields) return { value: {}, originOf: () => undefined, file };
    this.#stopAtText({ ...scope, file });
  }

  /** Kustomize would have downloaded a remote base's submodules, which may hold the path. */
  #stopAtPath(reason: string, { tree }: Scope, named: Written | undefined): [] {
    const isUnsure = tree && existsSync(join(tree.path, ".gitmodules"));
    return isUnsure
      ? this.stop("unchecked", `${reason}, and submodules are not downloaded`, named)
      : this.stop("invalid", reason, named);
  }

  #stopAtText({ file, remoteAt }: Scope): [] {
    const documents = this.sources.documents(file);
    const document = documents.find(({ value }) => !isObject(value));
    const [problem] = document?.problems ?? [];
    const fault = problem
      ? `is malformed: ${redact(problem.message, [this.sources.input(file).text], [])}`
      : "is no mapping";
    const line = document && problem ? new DocumentMap(document.source).position(problem.offset).line : 1;
    return this.stop("invalid", `${basename(file)} ${document ? fault : "is empty"}`, remoteAt ?? { file, line });
  }

  #refusingUnknownFields(written: Written): Pick<Visitor, "unknownField"> {
    const unknownField = (path: Path, known: string[]): void => {
      // The field is not quoted: in a broken secretGenerator, it may be a value.
      const reason = `kustomize has no such field${didYouMean(nearest(String(path.at(-1)), known))}`;
      this.stop("invalid", reason, lineOnly(written.originOf(path, true), this.sources));
    };
    return { unknownField };
  }

  #rewrite(written: Written<Fields>, shape: Shape, scope: Scope): Written<Fields> {
    const reference = (found: Reference): string | string[] => {
      const { role, name, field, path } = found;
      const isSecret = /^secretGenerator$/i.test(String(shape === PLUGIN ? textAt(written.value, "kind") : path[0]));
      const read = (): unknown =>
        shape === PLUGIN
          ? value
          : [isSecret ? value.secretGenerator : value.configMapGenerator].flat()[Number(path[1])];
      const generator =
        role === "generated" ? { isSecret, isEnv: field !== "files", mayBeAbsent: false, read } : undefined;
      const copied = this.#follow(found, scope, { ...scope, role, generator, named: below(written, ...path) });
      return field === "files" ? `${found.key ?? basename(name)}=${copied}` : copied;
    };
    // Kustomize passes over what a plugin does not know.
    const visitor = { ...(shape === KUSTOMIZATION && this.#refusingUnknownFields(written)), reference };
    const value = rewrite(written.value, shape, visitor);
    this.settings.push(value);
    return respelt(written, value);
  }

  /** What the copy calls it. Configurations are added to `user`, which runs them. */
  #follow(found: Reference, scope: Scope, entry: Entry & { named: Written }, user: Scope = scope): string | string[] {
    const { role, name, isInline } = found;
    const { sources } = this;
    const { named, generator } = entry;
    const objects = (): Written[] => writtenInText(named, sources);
    if (isInline && role === "plugin") return this.#addPlugins(objects(), entry, user);
    if (isInline) return this.add(user.folder, { ...entry, text: () => name, objects });
    const given = this.given.get(name);
    if (given) return this.add(user.folder, given);
    const mayBeFolder = role === "resource" || role === "plugin";
    const path = sources.pathOf(resolve(scope.folder, name));
    const remote = remoteOf(name, mayBeFolder && (!existsSync(path) || sources.isFolder(path)));
    if (remote) return this.#addRemote(name, remote, entry, user);
    const isFolder = mayBeFolder && sources.isFolder(path);
    if (generator) generator.mayBeAbsent = !scope.remoteAt && sources.isIgnored(path, ".gitignore");
    const fault = !generator?.mayBeAbsent && this.faultOf(path, scope, isFolder);
    // A literal that is listed under files by mistake has a value for its path, and a URL may hold a password.
    const shown = generator?.isSecret ? "this file of the secretGenerator" : name.replace(/[^/]*@/, "");
    if (fault) return this.#stopAtPath(`${shown} ${fault}`, scope, named);
    if (isFolder) return this.#addFolder({ ...scope, folder: realPath(path) }, entry, user);
    if (!scope.remoteAt) this.files.add(path);
    return this.#addFile({ ...entry, file: path }, user);
  }

  #addFile(entry: Entry, user: Scope): string | string[] {
    if (entry.role !== "plugin") return this.add(user.folder, entry);
    const configurations = writtenIn(entry.file, this.sources, entry.remoteAt);
    const isSound = this.sources.documents(entry.file).every(({ value }) => isObject(value));
    return isSound ? this.#addPlugins(configurations, entry, user) : this.#stopAtText({ ...user, ...entry });
  }

  #addRemote(name: string, remote: Remote, entry: Entry & { named: Written }, user: Scope): string | string[] {
    const { named } = entry;
    const key = `${remote.base ? "base" : "file"} ${name}`;
    const found = this.downloads.get(key);
    if (!found) this.wanted.set(key, { ...remote, named });
    if (!found) return [];
    const remoteAt = lineOnly(named.originOf([]), this.sources) ?? { file: this.sources.nameOf(entry.file) };
    if (!found.base) return this.#addFile({ ...entry, file: found.path, remoteAt }, user);
    const scope = { folder: realPath(join(found.path, found.base.folder)), file: entry.file, tree: found, remoteAt };
    if (!this.sources.isFolder(scope.folder, found.path))
      return this.#stopAtPath(`the remote base has no folder ${found.base.folder}`, scope, named);
    return this.#addFolder(scope, entry, user);
  }

  #addFolder(scope: Scope, { role, named }: Entry, user: Scope): string | string[] {
    const link = `./${relative(user.folder, scope.folder).replaceAll(sep, "/")}`;
    const isNew =
      scope.folder !== this.folder && !kustomizationsIn(scope.folder).some((file) => this.entries.has(file));
    // A folder that is a base too has its files copied as they are, so they cannot serve as configurations.
    const opened = isNew || role === "plugin" ? this.#open(scope, named) : undefined;
    if (!opened) return role === "plugin" ? [] : link;
    const inner = { ...scope, file: opened.file };
    const gathers = role === "plugin" && Object.keys(opened.value).every((key) => GATHERS.test(key));
    if (gathers && !this.#gathered.has(user.folder + link)) {
      this.#gathered.add(user.folder + link);
      return referencesIn(opened.value).flatMap((each) =>
        this.#follow({ ...each, role }, inner, { ...inner, role, named: below(opened, ...each.path) }, user),
      );
    }
    if (role === "plugin") this.#needPlugins("it changes the configurations of plugins before they run", named);
    if (isNew) this.#addKustomization(opened, inner);
    return link;
  }

  #addPlugins(configurations: Written[], { file, remoteAt, named }: Entry, user: Scope): string[] {
    const scope = { ...user, file };
    return configurations.flatMap((written) => {
      const { value } = written;
      if (!isObject(value)) return this.stop("invalid", "the configuration of a plugin must be a mapping", named);
      const isBuiltIn = value.apiVersion === "builtin";
      if (!isBuiltIn) this.#needPlugins(`it runs the plugin ${textAt(value, "kind")}`, written);
      const settings = isBuiltIn ? this.#rewrite({ ...written, value }, PLUGIN, scope) : undefined;
      if (settings?.value.kind === "HelmChartInflationGenerator")
        settings.value.chartHome = addChart(settings, textAt(settings.value, "chartHome"), scope, this, false);
      const text = (): string => toYaml(settings?.value ?? value);
      return this.add(user.folder, { file, remoteAt, named: written, settings, text });
    });
  }
}
