// Changes whose fate depends on how they are sent, and the marks and options that decide that.
import type { Random } from "../../explore/random.js";
import { type JsonObject, withValue } from "../../json.js";

export interface Change {
  title: string;
  /** Before and after. */
  objects: [JsonObject, JsonObject];
  syncOptions: string[];
  hasNamespace: boolean;
}

const metadata = { name: "web" };
const labels = { app: "web" };
const pod = (container: JsonObject = {}): JsonObject => ({
  containers: [{ name: "web", image: "web:1", ...container }],
});
const map = (rest: JsonObject): JsonObject => ({ apiVersion: "v1", kind: "ConfigMap", metadata, ...rest });
const job = (container?: JsonObject): JsonObject => ({
  ...{ apiVersion: "batch/v1", kind: "Job", metadata },
  spec: { template: { spec: { restartPolicy: "Never", ...pod(container) } } },
});
const deployment = (spec?: JsonObject, container?: JsonObject): JsonObject => ({
  ...{ apiVersion: "apps/v1", kind: "Deployment", metadata },
  spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod(container) }, ...spec },
});
const unnamed = (generateName: string): JsonObject => map({ metadata: { generateName } });
const variable = { name: "MODE", value: "quiet" };

/** Nothing here runs a pod, and Argo CD waits for a hook to be healthy, so only these are made hooks. */
const OF_MAPS: Record<string, [JsonObject, JsonObject]> = {
  "a value changes": [map({ data: { a: "1" } }), map({ data: { a: "2" } })],
  "an immutable value changes": [
    map({ immutable: true, data: { a: "1" } }),
    map({ immutable: true, data: { a: "2" } }),
  ],
  "it grows past an annotation's size": [map({}), map({ data: { a: "a".repeat(300_000) } })],
  "it has a generateName": [unnamed("web-"), unnamed("www-")],
  "it has a long generateName": [unnamed("w".repeat(226)), unnamed("w".repeat(240))],
};

const OF_WORKLOADS: Record<string, [JsonObject, JsonObject]> = {
  "a Job gets a label": [job(), withValue(job(), ["metadata", "labels"], labels)],
  "a Job's image changes": [job(), job({ image: "web:2" })],
  "a Deployment turns to Recreate": [deployment(), deployment({ strategy: { type: "Recreate" } })],
  "a variable is repeated": [deployment({}, { env: [variable, variable] }), deployment({}, { env: [variable] })],
};

const OWN_OPTIONS = [
  "Replace=true",
  "Force=true",
  "Force=true,Replace=true",
  "ServerSideApply=true",
  "ServerSideApply=false",
];
const APPLICATION_OPTIONS = ["Replace=true", "Force=true", "ServerSideApply=true", "CreateNamespace=true"];
const HOOKS: JsonObject[] = [
  { "argocd.argoproj.io/hook": "PreSync" },
  { "argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "HookFailed" },
  { "argocd.argoproj.io/hook": "PostSync", "argocd.argoproj.io/hook-delete-policy": "HookSucceeded" },
  { "argocd.argoproj.io/hook": "Skip" },
  { "argocd.argoproj.io/hook": "Presync" },
  { "helm.sh/hook": "pre-install" },
  { "helm.sh/hook": "post-upgrade", "helm.sh/hook-delete-policy": "hook-failed" },
  { "helm.sh/hook": "test" },
];

export function generateChange(random: Random): Change {
  const pick = <Item>(items: readonly Item[]): Item => random.pick(items) as Item;
  const [what, objects] = pick(Object.entries({ ...OF_MAPS, ...OF_WORKLOADS }));
  const annotations: JsonObject = {
    ...(what in OF_MAPS && random.chance(0.6) && pick(HOOKS)),
    ...(random.chance(0.5) && { "argocd.argoproj.io/sync-options": pick(OWN_OPTIONS) }),
  };
  const syncOptions = random.chance(0.5) ? [pick(APPLICATION_OPTIONS)] : [];
  const hasNamespace = random.chance(0.95);
  return {
    title: `${what}, with ${JSON.stringify({ annotations, syncOptions, hasNamespace })}`,
    objects: objects.map((object) => withValue(object, ["metadata", "annotations"], annotations)) as Change["objects"],
    syncOptions,
    hasNamespace,
  };
}
