// Namespaces with random Pod Security labels, LimitRanges and ResourceQuotas, stored on the server.
import { setTimeout } from "node:timers/promises";
import type { Cluster } from "../cluster/cluster.js";
import { createPath } from "../cluster/routes.js";
import type { Random } from "../explore/random.js";
import { type Json, type JsonObject, textAt, valueAt } from "../json.js";

export type Subject = "pod-security" | "resources";

export interface GovernedNamespace {
  name: string;
  /** The Namespace and what it holds, as `context` takes them. */
  objects: JsonObject[];
}

/** Each in ascending order, with amounts that are equal, close, or spelt in another way. */
export const AMOUNTS: Record<string, Json[]> = {
  cpu: ["0", "1m", "100m", 0.1, "250m", "300m", "0.5", "999m", 1, "1500m", 2, "3", "8"],
  memory: [0, "1Mi", "64M", "64Mi", "128Mi", "0.25Gi", "500M", "1G", "1Gi", "1536Mi", "4Gi"],
  "ephemeral-storage": ["1Mi", "1Gi", "2G", "5Gi"],
  "example.com/gpu": [1, 2, 4],
};
export const STORAGE: Json[] = ["1Mi", "1G", "1Gi", "1025Mi", "5Gi", "10Gi", "1Ti"];

/** The versions at which a control changes, those just before, and one that no server knows. */
const VERSIONS = [0, 7, 8, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 99];
const QUOTA_ENTRIES = ["cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"];
const OTHER_QUOTA_ENTRIES = ["limits.ephemeral-storage", "ephemeral-storage", "requests.example.com/gpu"];
const SCOPES: JsonObject[] = [
  ...["Terminating", "NotTerminating", "NotBestEffort", "CrossNamespacePodAffinity", "PriorityClass"].flatMap(
    (scopeName): JsonObject[] => [
      { scopes: [scopeName] },
      { scopeSelector: { matchExpressions: [{ scopeName, operator: "Exists" }] } },
    ],
  ),
  ...["In", "NotIn"].map((operator) => ({
    scopeSelector: { matchExpressions: [{ scopeName: "PriorityClass", operator, values: ["high"] }] },
  })),
];

function securityLabels(random: Random): JsonObject {
  const labels: JsonObject = {};
  for (const mode of random.chance(0.3) ? ["enforce", "warn"] : [random.chance(0.9) ? "enforce" : "warn"]) {
    labels[`pod-security.kubernetes.io/${mode}`] = random.chance(0.5) ? "baseline" : "restricted";
    if (random.chance(0.6)) labels[`pod-security.kubernetes.io/${mode}-version`] = `v1.${random.pick(VERSIONS)}`;
  }
  return labels;
}

function limitItem(random: Random, type: string): JsonObject {
  const fields = type === "Container" ? ["min", "defaultRequest", "default", "max"] : ["min", "max"];
  const item: Record<string, JsonObject> = {};
  for (const [name, amounts] of Object.entries(type === "PersistentVolumeClaim" ? { storage: STORAGE } : AMOUNTS)) {
    if (!random.chance(name.length > "storage".length ? 0.1 : 0.6)) continue;
    const ranks = fields.map(() => random.below(amounts.length)).sort((a, b) => a - b);
    for (const [index, field] of fields.entries()) {
      if (random.chance(0.45)) item[field] = { ...item[field], [name]: amounts[ranks[index] ?? 0] ?? 0 };
    }
    if (random.chance(0.15)) item.maxLimitRequestRatio = { [name]: random.pick([1, "1.1", 2, "2500m", 10]) ?? 1 };
  }
  return { type, ...item };
}

function quotaSpec(random: Random): JsonObject {
  const scope = random.chance(0.4) ? random.pick(SCOPES) : undefined;
  const entries = [...QUOTA_ENTRIES, ...(scope ? [] : OTHER_QUOTA_ENTRIES)].filter(() => random.chance(0.25));
  const hardOf = (entry: string): Json => random.pick(AMOUNTS[entry.replace(/^\w+\./, "")]?.slice(-3) ?? []) ?? 0;
  return { ...scope, hard: Object.fromEntries(entries.map((entry) => [entry, hardOf(entry)])) };
}

/** At most one LimitRange, since the server takes several in no fixed order. */
function resourceObjects(random: Random, namespace: string): JsonObject[] {
  const object = (kind: string, spec: JsonObject, name = "one"): JsonObject => ({
    apiVersion: "v1",
    kind,
    metadata: { name, namespace },
    spec,
  });
  const types = ["Container", "Pod", "PersistentVolumeClaim"].filter((type) =>
    random.chance(type === "Pod" ? 0.3 : 0.7),
  );
  return [
    object("LimitRange", { limits: types.map((type) => limitItem(random, type)) }),
    ...["one", "two"].filter(() => random.chance(0.35)).map((name) => object("ResourceQuota", quotaSpec(random), name)),
  ];
}

/** Whether the server took it. No controller runs, so a quota's status is written here. */
async function store(cluster: Cluster, object: JsonObject): Promise<boolean> {
  const route = await cluster.route("v1", textAt(object, "kind"));
  const path = route ? createPath(route, object) : "";
  const { status, body } = await cluster.connection.send("POST", path, object);
  if (status >= 300 || object.kind !== "ResourceQuota") return status < 300;
  const hard = valueAt(object, ["spec", "hard"]) as JsonObject;
  const used = Object.fromEntries(Object.keys(hard).map((entry) => [entry, 0]));
  await cluster.connection.send("PUT", `${path}/${textAt(object, "metadata", "name")}/status`, {
    ...(body as JsonObject),
    status: { hard, used },
  });
  return true;
}

export async function createNamespaces(
  cluster: Cluster,
  random: Random,
  subject: Subject,
  count: number,
): Promise<GovernedNamespace[]> {
  // A shared server may still hold those of an earlier run.
  const run = crypto.randomUUID().slice(0, 8);
  const namespaces: GovernedNamespace[] = [];
  for (let index = 0; index < count; index++) {
    const name = `${subject}-${run}-${index}`;
    const labels = subject === "pod-security" ? securityLabels(random) : {};
    const wanted = [
      { apiVersion: "v1", kind: "Namespace", metadata: { name, labels } },
      ...(subject === "resources" ? resourceObjects(random, name) : []),
    ];
    const objects: JsonObject[] = [];
    for (const object of wanted) if (await store(cluster, object)) objects.push(object);
    namespaces.push({ name, objects });
  }
  // Nothing tells when the plugins' caches have caught up.
  await setTimeout(2000);
  return namespaces;
}
