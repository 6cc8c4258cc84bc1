// The fields of Argo CD's Go types. What passes through one loses its unknown fields and most of its empty ones.
import { formatField } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { SOURCE } from "../argocd/source.js";
import { type Dict, describe, entriesOf, isDict, isEmpty, put, type Value, writtenAt } from "./go-template/values.js";
import { refuse } from "./substitution.js";

/** `strings` is a map of them. After a field's name, `!` means that it is always there, and `?` that it is kept when empty. */
export type Shape =
  "string" | "boolean" | "number" | "strings" | "any" | readonly [Shape] | { readonly [field: string]: Shape };
type Struct = Record<string, Shape>;

const all = (shape: Shape, names: string): Struct => Object.fromEntries(names.split(" ").map((name) => [name, shape]));
const strings = (names: string): Struct => all("string", names);
const lists = (names: string): Struct => all(["string"], names);
const flags = (names: string): Struct => all("boolean", names);
const MAPS = all("strings", "labels annotations");

const { repoURL, ...OPTIONAL } = SOURCE;
const WHOLE_SOURCE: Struct = { "repoURL!": repoURL, ...OPTIONAL, name: "string" };

export const APPLICATION: Struct = {
  "metadata!": { ...strings("name namespace"), ...MAPS, finalizers: ["string"] },
  "spec!": {
    "project!": "string",
    source: WHOLE_SOURCE,
    sources: [WHOLE_SOURCE],
    "destination!": strings("server namespace name"),
    syncPolicy: {
      automated: flags("prune? selfHeal? allowEmpty? enabled?"),
      syncOptions: ["string"],
      retry: {
        limit: "number",
        refresh: "boolean",
        backoff: { ...strings("duration maxDuration"), "factor?": "number" },
      },
      managedNamespaceMetadata: MAPS,
    },
    ignoreDifferences: [
      { ...strings("group kind! name namespace"), ...lists("jsonPointers jqPathExpressions managedFieldsManagers") },
    ],
    info: [strings("name! value!")],
    "revisionHistoryLimit?": "number",
    sourceHydrator: "any",
  },
};

const selector: Struct = {
  matchLabels: "strings",
  matchExpressions: [{ ...strings("key! operator!"), ...lists("values") }],
};
const PATHS: Shape = [{ "path!": "string", exclude: "boolean" }];
const PLAIN_GENERATOR: Struct = {
  list: { elements: ["any"], elementsYaml: "string", template: APPLICATION },
  clusters: { selector, values: "strings", flatList: "boolean", template: APPLICATION },
  git: {
    ...strings("repoURL! revision pathParamPrefix"),
    ...{ directories: PATHS, files: PATHS, values: "strings", requeueAfterSeconds: "number", template: APPLICATION },
  },
  ...all("any", "scmProvider clusterDecisionResource pullRequest plugin"),
  selector,
};

function combining(child: Struct): Struct {
  const matrix: Struct = { generators: [child], template: APPLICATION };
  return { ...PLAIN_GENERATOR, matrix, merge: { ...matrix, ...lists("mergeKeys") } };
}

export const SET_SPEC: Struct = {
  generators: [combining(combining(PLAIN_GENERATOR))],
  "template!": APPLICATION,
  "templatePatch?": "string",
  goTemplate: "boolean",
  goTemplateOptions: ["string"],
  syncPolicy: { ...flags("preserveResourcesOnDeletion"), applicationsSync: "string" },
};

/** Told of a key that Go's decoder passes over, with those that it knows. */
export type OnUnknown = (path: Path, known: string[]) => void;

/** @throws {NotBuilt} for a value of the wrong type. */
export function decode(root: Dict, rootShape: Struct, onUnknown?: OnUnknown): Dict {
  function decodeAt(value: Value, shape: Shape, path: Path): Value {
    if (shape === "any") return value;
    const isScalar = shape === "string" || shape === "boolean" || shape === "number";
    const empty = isScalar ? { string: "", boolean: false, number: 0 }[shape] : Array.isArray(shape) ? [] : new Map();
    if (value != null && describe(value) !== describe(empty)) {
      const [found, wanted] = [value, empty].map((one) => describe(one).replace("float", "number"));
      refuse(`${formatField(path)} is ${found}, and must be ${wanted}`, root, ...path);
    }
    if (typeof empty !== "object") return value ?? empty;
    if (typeof shape === "string" || Array.isArray(shape)) {
      for (const [key, item] of entriesOf(value))
        put(
          empty,
          key,
          decodeAt(item, Array.isArray(shape) ? shape[0] : "string", [...path, key]),
          writtenAt(value, key),
        );
      return empty;
    }
    const given = isDict(value) ? value : new Map<string, Value>();
    const names = Object.keys(shape).map((field) => field.replace(/[!?]$/, ""));
    for (const key of given.keys()) if (!names.includes(key)) onUnknown?.([...path, key], names);
    for (const [index, [field, inner]] of Object.entries(shape).entries()) {
      const name = names[index] as string;
      if (given.get(name) == null && !field.endsWith("!")) continue;
      const item = decodeAt(given.get(name), inner, [...path, name]);
      const isKept = name !== field || inner === "any" || (typeof inner === "object" && !Array.isArray(inner));
      if (isKept || !isEmpty(item)) put(empty, name, item, writtenAt(given, name));
    }
    return empty;
  }
  return decodeAt(root, rootShape, []) as Dict;
}
