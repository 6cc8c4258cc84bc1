import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../explore/random.js";
import type { JsonObject } from "../../json.js";

export type Files = Record<string, string | Uint8Array>;

/** A chart that is being made up, and what surrounds it. */
export interface Draft {
  random: Random;
  /** No other repository has it, so one server can take them all. */
  id: string;
  /** Chart.yaml. */
  metadata: JsonObject;
  dependencies: JsonObject[];
  defaults: JsonObject;
  /** What a release or a file in ci/ sets. */
  given: JsonObject;
  /** By path from the chart's folder. */
  files: Files;
  /** What the next version of the chart has instead. */
  changed: Files;
  /** What the cluster has already. */
  context: JsonObject[];
  /** It has what kubekinds only warns of, since only the first install or only an upgrade fails on it. */
  hasLateCrds?: boolean;
}

export function one<Item>(random: Random, ...items: Item[]): Item {
  return random.pick(items) as Item;
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** A template of a ConfigMap whose data are these expressions. */
export function showing(name: string, expressions: readonly string[], metadata: string = ""): string {
  const data = expressions.map((expression, index) => `  e${index}: {{ ${expression} | toJson | quote }}\n`);
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-${name}\n${metadata}data:\n${data.join("")}`;
}

export function crdOf(id: string, kind: string, properties: JsonObject, scope: string = "Namespaced"): string {
  const [group, plural] = [`${id}.example.com`, `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } };
  return toYaml({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope, names: { kind, plural }, versions: [{ name: "v1", served: true, storage: true, schema }] },
  });
}

export function customObject(id: string, kind: string, spec: string): string {
  return `apiVersion: ${id}.example.com/v1\nkind: ${kind}\nmetadata:\n  name: {{ .Release.Name }}\nspec: ${spec}\n`;
}
