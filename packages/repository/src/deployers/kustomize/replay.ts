// Goes through the kustomizations in kustomize's order, to learn what wrote each field of each object.
import { resolve } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { cut, isObject } from "@kubekinds/runtime/internal";
import { namespaceOf, type Releases } from "./charts.js";
import type { KustomizeCopy } from "./copy.js";
import { Draft } from "./draft.js";
import type { Entry, Layer } from "./entries.js";
import {
  addAffix,
  addPairs,
  applyPatch,
  noteName,
  type Resource,
  replace,
  selects,
  setImage,
  setNamespace,
  setReplicas,
  type Transformer,
} from "./transformers.js";
import { below, itemsOf, lineOnly, objectsIn, type Written, writtenIn, writtenInText } from "./written.js";

export type { Resource };

export function resourceOf(written: Written, isFromChart: boolean = false): Resource {
  const resource = {
    draft: new Draft(written, 0),
    names: new Set(),
    namespaces: new Set(),
    spread: new Map(),
    isFromChart,
  };
  noteName(resource);
  return resource;
}

function entryAt({ value }: Written, folder: string, copy: KustomizeCopy): Entry | undefined {
  return typeof value === "string" ? copy.entries.get(resolve(folder, value)) : undefined;
}

function contentAt(name: Written, folder: string, copy: KustomizeCopy): Written[] {
  const entry = entryAt(name, folder, copy);
  return entry ? (entry.objects?.() ?? writtenIn(entry.file, copy.sources, entry.remoteAt)) : [];
}

/** Of an item of any of the fields that list patches, or of a plugin's configuration. */
export function patchesOf(item: Written, folder: string, copy: KustomizeCopy): Written[] {
  return [
    ...[item, below(item, "path"), ...itemsOf(item, "paths")].flatMap((name) => contentAt(name, folder, copy)),
    ...["patch", "patches", "jsonOp"].flatMap((field) => writtenInText(below(item, field), copy.sources)),
  ];
}

/** The keys of a generator, each with what wrote its value and what wrote its name. */
function generatedKeys(generator: Written, folder: string, copy: KustomizeCopy): [string, Written, Written][] {
  const pairOf = ({ value }: Written): [string, string | undefined] => cut(String(value), "=");
  const inFile = (item: Written, name: unknown): { text: string; at(value: unknown, line?: number): Written } => {
    const entry = entryAt({ ...item, value: name }, folder, copy);
    const isOwn = entry && !entry.remoteAt && !entry.generator?.mayBeAbsent;
    const origin = (line?: number) =>
      isOwn ? { file: copy.sources.nameOf(entry.file), ...(line && { line }) } : item.originOf([]);
    return {
      text: entry ? copy.sources.input(entry.file).text : "",
      at: (value, line) => ({ value, originOf: () => origin(line) }),
    };
  };
  return [
    ...[...itemsOf(generator, "envs"), below(generator, "env")].flatMap((item) => {
      const { text, at } = inFile(item, item.value);
      return text.split(/\r?\n/).flatMap((line, index): [string, Written, Written][] => {
        const [key, value] = cut(line.trimStart(), "=");
        return /^(?:#|$)/.test(key) ? [] : [[key, at(value, index + 1), at(value, index + 1)]];
      });
    }),
    ...itemsOf(generator, "literals").map((item): [string, Written, Written] => [
      pairOf(item)[0],
      { ...item, value: pairOf(item)[1] },
      item,
    ]),
    ...itemsOf(generator, "files").map((item): [string, Written, Written] => {
      const [key, name] = pairOf(item);
      const { text, at } = inFile(item, name);
      return [key, /^[\w.-]+$/.test(key) ? at(text) : item, item];
    }),
  ];
}

export function replay(copy: KustomizeCopy, releases: Releases): Resource[] {
  let turn = 0;

  function generate(generator: Written, kind: string, layer: Layer, resources: Resource[]): void {
    const identity = textAt(generator.value, "kind") ? below(generator, "metadata") : generator;
    const selector = { kind, name: textAt(identity.value, "name"), namespace: textAt(identity.value, "namespace") };
    const behavior = textAt(generator.value, "behavior") ?? "create";
    const earlier = behavior === "create" ? undefined : resources.find((each) => selects(selector, each));
    const resource =
      earlier ??
      resourceOf({ value: { kind, apiVersion: "v1" }, originOf: () => lineOnly(generator.originOf([]), copy.sources) });
    const { draft } = resource;
    const set = (path: string[], written: Written, key?: Written): void => {
      if (written.value !== undefined) draft.set(path, new Draft(written, ++turn), key);
    };
    if (!earlier) for (const field of ["name", "namespace"]) set(["metadata", field], below(identity, field));
    if (!earlier || behavior === "replace") set(["data"], { ...draft.from, value: {} });
    set(["type"], below(generator, "type"));
    for (const [key, value, name] of generatedKeys(generator, layer.folder, copy)) set(["data", key], value, name);
    for (const options of [below(layer, "generatorOptions"), below(generator, "options")])
      for (const field of ["labels", "annotations"] as const)
        addPairs(field)(below(options, field), [resource], ++turn);
    if (earlier) return;
    resource.names.clear();
    noteName(resource);
    resources.push(resource);
  }

  /** `resources` are those that a component is given. */
  function accumulate(layer: Layer, inherited: string, resources: Resource[]): Resource[] {
    const { folder } = layer;
    const namespace = textAt(layer.value, "namespace") ?? inherited;
    const layerAt = ({ value }: Written): Layer | undefined => copy.layers.get(resolve(folder, String(value)));
    const pluginsIn = (field: string): Written[] =>
      itemsOf(layer, field).flatMap((name) => entryAt(name, folder, copy)?.settings ?? []);
    const run = (transformer: Transformer, ...settings: Written[]): void => {
      for (const each of settings) transformer(each, resources, ++turn);
    };
    const patch: Transformer = (item) => {
      for (const each of patchesOf(item, folder, copy)) applyPatch(each, item.value, resources, ++turn);
    };
    const replaceAll: Transformer = (holder) => {
      const items = itemsOf(holder, "replacements").flatMap((item) =>
        textAt(item.value, "path") ? contentAt(below(item, "path"), folder, copy) : item,
      );
      run(
        replace,
        ...items.flatMap((item) => (isObject(item.value) ? item : new Draft(item, 0).items.map(({ from }) => from))),
      );
    };

    for (const name of itemsOf(layer, "resources", "bases")) {
      const base = layerAt(name);
      for (const each of base
        ? accumulate(base, namespace, [])
        : contentAt(name, folder, copy).map((object) => resourceOf(object)))
        resources.push(each);
    }
    for (const each of itemsOf(layer, "configMapGenerator")) generate(each, "ConfigMap", layer, resources);
    for (const each of itemsOf(layer, "secretGenerator")) generate(each, "Secret", layer, resources);
    for (const [use, outputs] of releases) {
      const output = use.folder === folder && outputs.get(namespaceOf(use, namespace));
      for (const object of output ? objectsIn({ name: "chart", ...output }) : [])
        resources.push(resourceOf(object, true));
    }
    for (const each of pluginsIn("generators")) {
      const kind = /^(ConfigMap|Secret)Generator$/.exec(textAt(each.value, "kind") ?? "")?.[1];
      if (kind) generate(each, kind, layer, resources);
    }
    for (const component of itemsOf(layer, "components").flatMap((name) => layerAt(name) ?? []))
      accumulate(component, namespace, resources);
    run(patch, ...itemsOf(layer, "patchesStrategicMerge", "patches"));
    run(setNamespace, below(layer, "namespace"));
    run(addAffix(true), below(layer, "namePrefix"));
    run(addAffix(false), below(layer, "nameSuffix"));
    run(
      addPairs("labels"),
      ...itemsOf(layer, "labels").map((each) => below(each, "pairs")),
      below(layer, "commonLabels"),
    );
    run(addPairs("annotations"), below(layer, "commonAnnotations"));
    run(patch, ...itemsOf(layer, "patchesJson6902"));
    run(setReplicas, ...itemsOf(layer, "replicas"));
    run(setImage, ...itemsOf(layer, "images", "imageTags"));
    run(replaceAll, layer);
    for (const plugin of pluginsIn("transformers")) {
      const kind = textAt(plugin.value, "kind") ?? "";
      if (kind.startsWith("Patch")) run(patch, plugin);
      if (kind === "NamespaceTransformer") run(setNamespace, below(plugin, "metadata", "namespace"));
      // Each of the others has a field that no other has.
      run(addAffix(true), below(plugin, "prefix"));
      run(addAffix(false), below(plugin, "suffix"));
      run(addPairs("labels"), below(plugin, "labels"));
      run(addPairs("annotations"), below(plugin, "annotations"));
      run(setReplicas, below(plugin, "replica"));
      if (kind === "ImageTagTransformer") run(setImage, below(plugin, "imageTag"));
      run(replaceAll, plugin);
    }
    return resources;
  }

  const root = copy.layers.get(copy.folder);
  return root ? accumulate(root, "", []) : [];
}
