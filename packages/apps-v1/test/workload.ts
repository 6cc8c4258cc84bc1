/** The least that a kind with a selector and a template needs. */
export function workload(kind: string, spec: object = {}): object {
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "main", image: "web:1" }] } };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name: "web" },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

export const POD = "spec.template.spec";

/** Rows that hold for every such kind. */
export const COMMON_ROWS: [string, Record<string, unknown>, string[]][] = [
  ["has a spec", { spec: undefined }, ["required spec"]],
  ["has a selector", { "spec.selector": undefined }, ["required spec.selector"]],
  ["does not select everything", { "spec.selector": {} }, ["required spec.selector"]],
  ["selects its template", { "spec.selector.matchLabels.app": "db" }, ["invalid spec.template.metadata.labels"]],
  [
    "may select by expression",
    { "spec.selector": { matchExpressions: [{ key: "a", operator: "NotIn", values: ["b"] }] } },
    [],
  ],
  [
    "reports a malformed selector once",
    { "spec.selector.matchLabels.app": "-" },
    ["invalid spec.selector.matchLabels.app"],
  ],
  ["has a template", { "spec.template": undefined }, ["required spec.template"]],
  ["has valid pods", { [`${POD}.containers.0.name`]: "Main" }, [`invalid ${POD}.containers[0].name`]],
  ["always restarts them", { [`${POD}.restartPolicy`]: "OnFailure" }, [`enum ${POD}.restartPolicy`]],
  ["gives them no deadline", { [`${POD}.activeDeadlineSeconds`]: 5 }, [`forbidden ${POD}.activeDeadlineSeconds`]],
  ["waits no negative time", { "spec.minReadySeconds": -1 }, ["range spec.minReadySeconds"]],
];
