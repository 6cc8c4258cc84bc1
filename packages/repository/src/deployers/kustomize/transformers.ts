// What each of kustomize's built-in transformers writes, and into which objects.
import { groupOf, mapAt, matchesSelector, parseSelector, textAt } from "@kubekinds/cluster/internal";
import { isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { referenceOf } from "../../documents/manifest.js";
import { Draft } from "./draft.js";
import { below, itemsOf, type Written } from "./written.js";

export interface Resource {
  draft: Draft;
  /** All that it has had, by any of which it is found. */
  names: Set<unknown>;
  namespaces: Set<unknown>;
  /** The labels, annotations and namespaces that it was given, by their keys. They also reach selectors and templates. */
  spread: Map<string, Draft>;
  /** Kustomize leaves the namespace of a chart's objects to helm. */
  isFromChart: boolean;
}

export type Transformer = (settings: Written, resources: Resource[], turn: number) => void;

const NAME: Path = ["metadata", "name"];
const NAMESPACE: Path = ["metadata", "namespace"];
const BUILT_IN_GROUP = /^(?:[a-z]*|(?!gateway\.|snapshot\.).*\.k8s\.io)$/;
/** The strictest form of a name. */
const LABEL = /^[a-z](?:[-a-z\d]{0,61}[a-z\d])?$/;

const textIn = (draft: Draft | undefined): string =>
  typeof draft?.value === "object" ? "" : String(draft?.value ?? "");

export const fieldOf = ({ draft }: Resource, ...path: Path): string => textIn(draft.at(...path));

export function noteName(resource: Resource): void {
  resource.names.add(fieldOf(resource, ...NAME));
  resource.namespaces.add(fieldOf(resource, ...NAMESPACE) || "default");
}

/** A selector that cannot be read here selects all, which may only give a less exact place. */
function attempt(test: () => boolean): boolean {
  try {
    return test();
  } catch {
    return true;
  }
}

/** Go runs any pattern in linear time, and JavaScript does not. So one with much repetition is not run. */
function fits(pattern: string, text: unknown): boolean {
  const isCostly = /\)[*+{]/.test(pattern) || pattern.split(/[*+?{(]/).length > 8 || pattern.split(/[*+{]/).length > 4;
  return (
    pattern === text ||
    (/[^\w-]/.test(pattern) && (isCostly || attempt(() => new RegExp(`^(?:${pattern})$`).test(String(text)))))
  );
}

export function selects(selector: unknown, resource: Resource): boolean {
  const apiVersion = fieldOf(resource, "apiVersion");
  const has = (key: string, texts: Iterable<unknown>): boolean => {
    const pattern = textAt(selector, key);
    return !pattern || [...texts].some((text) => fits(pattern, text));
  };
  const hasPairs = (key: string, field: string): boolean => {
    const text = textAt(selector, key);
    const pairs = text ? [...(resource.draft.at("metadata", field)?.children ?? [])] : [];
    const given = Object.fromEntries(pairs.map(([name, draft]) => [name, textIn(draft)]));
    return !text || attempt(() => matchesSelector(parseSelector(text), given));
  };
  return (
    has("kind", [fieldOf(resource, "kind")]) &&
    has("name", resource.names) &&
    has("namespace", resource.namespaces) &&
    has("group", [groupOf(apiVersion)]) &&
    has("version", apiVersion.split("/").slice(-1)) &&
    hasPairs("labelSelector", "labels") &&
    hasPairs("annotationSelector", "annotations")
  );
}

/** `settings` has the patch's target and options. */
export function applyPatch(patch: Written, settings: unknown, resources: Resource[], turn: number): void {
  const target = valueAt(settings, ["target"]) ?? referenceOf(patch.value);
  for (const resource of resources.filter((each) => selects(target, each))) {
    const { draft } = resource;
    if (Array.isArray(patch.value)) for (const index of patch.value.keys()) draft.operate(below(patch, index), turn);
    else if (textAt(patch.value, "$patch") === "delete") resources.splice(resources.indexOf(resource), 1);
    else if (isObject(patch.value)) {
      const { apiVersion, kind, metadata, ...rest } = patch.value;
      const { name, namespace, ...others } = mapAt(patch.value, "metadata");
      const allows = (option: string): unknown => valueAt(settings, ["options", option]);
      const value = {
        ...rest,
        ...(allows("allowKindChange") ? { kind } : {}),
        metadata: allows("allowNameChange") ? { ...others, name } : others,
      };
      draft.merge({ ...patch, value }, turn, BUILT_IN_GROUP.test(groupOf(fieldOf(resource, "apiVersion"))));
    }
    noteName(resource);
  }
}

export const setNamespace: Transformer = (namespace, resources, turn) => {
  for (const resource of namespace.value ? resources.filter(({ isFromChart }) => !isFromChart) : []) {
    const draft = new Draft(namespace, turn);
    resource.draft.set(fieldOf(resource, "kind") === "Namespace" ? NAME : NAMESPACE, draft);
    resource.spread.set("namespace", draft);
    noteName(resource);
  }
};

export const addAffix =
  (isPrefix: boolean): Transformer =>
  (affix, resources, turn) => {
    for (const resource of affix.value ? resources : []) {
      const [old, name] = [resource.draft.at(...NAME), fieldOf(resource, ...NAME)];
      if (!old || /^(?:CustomResourceDefinition|APIService|Namespace)$/.test(fieldOf(resource, "kind"))) continue;
      const longer = isPrefix ? affix.value + name : name + affix.value;
      // A fault of the name is the affix's only if the name was sound without it.
      const isToBlame = LABEL.test(name) && !LABEL.test(longer);
      resource.draft.set(NAME, isToBlame ? new Draft(affix, turn, longer) : new Draft(old.from, old.turn, longer));
      noteName(resource);
    }
  };

export const addPairs =
  (field: "labels" | "annotations"): Transformer =>
  (pairs, resources, turn) => {
    for (const key of Object.keys(isObject(pairs.value) ? pairs.value : {}))
      for (const { draft, spread } of resources) {
        spread.set(key, new Draft(below(pairs, key), turn));
        draft.set(["metadata", field, key], new Draft(below(pairs, key), turn));
      }
  };

export const setReplicas: Transformer = (replicas, resources, turn) => {
  const selector = { kind: "Deployment|ReplicationController|ReplicaSet|StatefulSet" };
  for (const resource of resources.filter(({ names }) => names.has(textAt(replicas.value, "name"))))
    if (selects(selector, resource))
      resource.draft.set(["spec", "replicas"], new Draft(below(replicas, "count"), turn));
};

function containersIn(draft: Draft): Draft[] {
  return [...draft.children].flatMap(([key, child]) =>
    key === "containers" || key === "initContainers"
      ? child.items
      : typeof child.value === "object"
        ? containersIn(child)
        : [],
  );
}

export const setImage: Transformer = (image, resources, turn) => {
  const [name = "", newName] = [textAt(image.value, "name"), textAt(image.value, "newName")];
  const field = ["digest", "newTag", "tagSuffix", "newName"].find((key) => textAt(image.value, key));
  for (const { draft } of resources.filter((each) => fieldOf(each, "kind") !== "CustomResourceDefinition"))
    for (const container of containersIn(draft)) {
      const old = textIn(container.at("image")).replace(/(?::[^:/@]*)?(?:@[^@]*)?$/, "");
      if (field && fits(name, old)) container.set(["image"], new Draft(below(image, field), turn, newName ?? old));
    }
};

/** Each place that a path such as `spec.containers.[name=web].image` leads to, or would be made at. */
function pathsAt(draft: Draft | undefined, [step, ...rest]: string[]): Path[] {
  if (step === undefined) return [[]];
  const [, key, wanted] = /^\[([^=]*)=(.*)\]$/.exec(step) ?? [];
  const isWanted = (item: Draft, index: number): boolean =>
    wanted === undefined ? step === "*" || step === String(index) : fits(wanted, textIn(key ? item.at(key) : item));
  const keys = draft?.isList
    ? draft.items.flatMap((item, index) => (isWanted(item, index) ? index : []))
    : [step.replace(/^\[(.*)\]$/, "$1")];
  return keys.flatMap((each) => pathsAt(draft?.at(each), rest).map((path) => [each, ...path]));
}

const stepsOf = (path: unknown): string[] =>
  (String(path).match(/\[[^\]]*\]|(?:\\\.|[^.])+/g) ?? []).map((step) => step.replaceAll("\\.", "."));

/** A value is mended at its source, and a field's name in the replacement. */
export const replace: Transformer = (replacement, resources, turn) => {
  const selector = valueAt(replacement.value, ["source"]);
  const source = selector ? resources.find((each) => selects(selector, each))?.draft : undefined;
  const [path] = pathsAt(source, stepsOf(textAt(selector, "fieldPath") ?? "metadata.name"));
  const found = path && source?.at(...path);
  const from = found?.from ?? below(replacement, selector ? "source" : "sourceValue");
  for (const target of itemsOf(replacement, "targets")) {
    const isTarget = (resource: Resource): boolean =>
      selects(valueAt(target.value, ["select"]), resource) &&
      !itemsOf(target, "reject").some(({ value }) => selects(value, resource));
    const fields = itemsOf(target, "fieldPaths");
    for (const resource of resources.filter(isTarget)) {
      for (const field of fields.length > 0 ? fields : [{ ...target, value: "metadata.name" }])
        for (const path of pathsAt(resource.draft, stepsOf(field.value)))
          resource.draft.set(path, new Draft(from, turn, found?.value), field);
      noteName(resource);
    }
  }
};
