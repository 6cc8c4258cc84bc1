// A source that kustomize builds, after the changes that Argo CD has `kustomize edit` make to its kustomization.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { mapAt, textAt } from "@kubekinds/cluster/internal";
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { NotBuilt } from "../deployer.js";
import { kustomizeRoot } from "../kustomize/index.js";
import { kustomizationsIn } from "../kustomize/kustomization.js";
import type { KustomizeRequest } from "../kustomize/request.js";
import { IGNORED_BY_GIT } from "../source-files.js";
import { type Part, partOf } from "./combine.js";
import { expand, kubeVersionOf, type Request } from "./request.js";

/** `NAME=NEW-NAME:TAG@DIGEST`. A colon before a slash is that of a registry's port. */
const IMAGE = /^(?:([^=]*)=)?(.*?)(?::([^/:@]*))?(?:@(.*))?$/s;

/** The options that lift each of kustomize's refusals. */
const BUILD_OPTIONS = {
  outside: "--load-restrictor LoadRestrictionsNone",
  charts: "--enable-helm",
  plugins: "--enable-alpha-plugins",
} as const;

/** Makes the edits, one field at a time. A field of the wrong type is left for kustomize to refuse. */
class Editor {
  readonly edited: Fields;

  constructor(
    own: Fields,
    private readonly from: (path: Path, value: unknown) => unknown,
    private readonly request: Request,
  ) {
    this.edited = { ...own };
  }

  #refuse(reason: string, ...path: Path): never {
    throw new NotBuilt("invalid", reason, this.request.source.originOf(["kustomize", ...path]));
  }

  #editList(field: string, edit: (items: unknown[]) => unknown[]): void {
    const items = this.edited[field] ?? [];
    if (Array.isArray(items)) this.edited[field] = edit(items);
  }

  set(field: string, value: string | undefined): void {
    if (value) this.edited[field] = this.from(["kustomize", field], value);
  }

  append(field: string, added: readonly unknown[], isWanted: (item: unknown, items: unknown[]) => boolean): void {
    const wanted = (items: unknown[]): unknown[] =>
      added.flatMap((item, index) =>
        isWanted(item, [...items, ...added.slice(0, index)]) ? [this.from(["kustomize", field, index], item)] : [],
      );
    if (added.length > 0) this.#editList(field, (items) => [...items, ...wanted(items)]);
  }

  /** An entry replaces the whole of the first one with its name, and the list is then sorted by name. */
  #setByName(field: string, entries: Fields[], merge: (entry: Fields, old: unknown) => Fields): void {
    this.#editList(field, (items) => {
      const old = new Map(items.toReversed().map((item) => [textAt(item, "name") ?? "", item]));
      const made = entries.map((entry, index) => {
        const name = String(entry.name);
        return [name, this.from(["kustomize", field, index], merge(entry, old.get(name)))] as const;
      });
      return [...new Map([...old, ...made])].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
    });
  }

  setImages(images: readonly string[]): void {
    if (images.length === 0) return;
    const entries = images.map((image, index) => {
      const [, old, name, newTag, digest] = IMAGE.exec(expand(image, this.request)) ?? [];
      if (old === undefined && newTag === undefined && digest === undefined)
        this.#refuse("an image needs a tag, a digest or a new name, as in web:2 or web=other", "images", index);
      return { name: old ?? name, newName: old === undefined ? "" : name, newTag, digest };
    });
    const { imageTags } = this.edited;
    if (Array.isArray(imageTags)) this.#editList("images", (items) => [...items, ...imageTags]);
    if (Array.isArray(imageTags)) delete this.edited.imageTags;
    // A star keeps that part of the old entry.
    this.#setByName("images", entries, (entry, old) => {
      const parts = Object.entries(entry).map(([key, part]) => [key, part === "*" ? valueAt(old, [key]) : part]);
      return Object.fromEntries(parts.filter(([, part]) => part));
    });
  }

  setReplicas(replicas: readonly { name?: string; count?: unknown }[]): void {
    const entries = replicas.map(({ name = "", count = 0 }, index) =>
      /^[-+]?\d+$/.test(String(count))
        ? { name, count: Number(count) }
        : this.#refuse("a count of replicas must be a whole number", "replicas", index, "count"),
    );
    if (entries.length > 0) this.#setByName("replicas", entries, (entry) => entry);
  }

  #withPairs(old: Fields, field: "commonLabels" | "commonAnnotations"): Fields {
    const options = this.request.source.kustomize ?? {};
    const force = field === "commonLabels" ? "forceCommonLabels" : "forceCommonAnnotations";
    const added = Object.entries(options[field] ?? {}).map(([key, written]) => {
      if (Object.hasOwn(old, key) && !options[force])
        this.#refuse(`its kustomization sets ${key} already; ${force} overrides that`, field, key);
      const isExpanded = field === "commonLabels" || options.commonAnnotationsEnvsubst;
      const value = isExpanded ? expand(written, this.request) : written;
      return [key, this.from(["kustomize", field, key], value.replace(/^"(.*)"$/s, "$1"))];
    });
    return { ...old, ...Object.fromEntries(added) };
  }

  addPairs(field: "commonLabels" | "commonAnnotations"): void {
    const options = this.request.source.kustomize ?? {};
    if (Object.keys(options[field] ?? {}).length === 0) return;
    const { labelWithoutSelector, labelIncludeTemplates: includeTemplates = false } =
      field === "commonLabels" ? options : {};
    if (includeTemplates && !labelWithoutSelector)
      this.#refuse("labelIncludeTemplates needs labelWithoutSelector", "labelIncludeTemplates");
    if (!labelWithoutSelector) {
      if (isObject(this.edited[field] ?? {})) this.edited[field] = this.#withPairs(mapAt(this.edited, field), field);
      return;
    }
    // They join the first group of labels that goes to the same places.
    this.#editList("labels", (groups) => {
      const index = groups.findIndex(
        (group) => isObject(group) && !group.includeSelectors && !!group.includeTemplates === includeTemplates,
      );
      const group = (groups[index] as Fields | undefined) ?? { includeTemplates };
      const joined = { ...group, pairs: this.#withPairs(mapAt(group, "pairs"), field) };
      return index === -1 ? [...groups, joined] : groups.with(index, joined);
    });
  }
}

function edit(own: Fields, from: (path: Path, value: unknown) => unknown, request: Request): Fields {
  const { source, folder, sources } = request;
  const options = source.kustomize ?? {};
  const editor = new Editor(own, from, request);
  for (const field of ["namePrefix", "nameSuffix", "namespace"] as const) editor.set(field, options[field]);
  editor.setImages(options.images ?? []);
  editor.setReplicas(options.replicas ?? []);
  editor.addPairs("commonLabels");
  editor.addPairs("commonAnnotations");
  editor.append("patches", options.patches ?? [], () => true);
  const isThere = (path: string): boolean => sources.holds(path, folder) && existsSync(path);
  editor.append(
    "components",
    options.components ?? [],
    (path, others) => !others.includes(path) && (!options.ignoreMissingComponents || isThere(join(folder, `${path}`))),
  );
  return editor.edited;
}

/** Where argocd-cm is not known, any option may be set in it. */
function refusals({ application: { settings }, source }: Request): KustomizeRequest["refuses"] {
  if (!settings) return {};
  const version = source.kustomize?.version;
  if (version && !settings[`kustomize.path.${version}`] && !settings[`kustomize.version.${version}`]) {
    const reason = `argocd-cm has no kustomize.path.${version}`;
    throw new NotBuilt("invalid", reason, source.originOf(["kustomize", "version"]));
  }
  const given = `${settings["kustomize.buildOptions"]} ${settings[`kustomize.buildOptions.${version}`]}`;
  const lacking = Object.entries(BUILD_OPTIONS).filter(([, option]) => !given.includes(option.replace(/.* /, "")));
  return Object.fromEntries(lacking.map(([key, option]) => [key, `argocd-cm's kustomize.buildOptions lack ${option}`]));
}

export function kustomizePart(request: Request): Part {
  const { source, folder, checkout, sources, options } = request;
  if (kustomizationsIn(folder).length === 0)
    throw new NotBuilt(
      "invalid",
      `${sources.nameOf(folder)} has no kustomization`,
      source.originOf(["kustomize"], true),
    );
  const built: KustomizeRequest = {
    folder,
    edit: (own, from) => edit(own, from, request),
    originOf: source.originOf,
    refuses: refusals(request),
    lacks: (path) => (sources.isIgnoredByGit(path) ? IGNORED_BY_GIT : undefined),
    capabilities: { kubeVersion: kubeVersionOf(source, "kustomize"), apiVersions: source.kustomize?.apiVersions },
    remoteAt: checkout.isRemote ? source.originOf(["path"]) : undefined,
  };
  return partOf(kustomizeRoot(built, sources, options));
}
