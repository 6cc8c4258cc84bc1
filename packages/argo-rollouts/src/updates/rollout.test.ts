import { Rollout } from "@kubekinds/argo-rollouts/updates";
import { updateTable } from "@kubekinds/testing";

const labels = { app: "web" };
const template = { metadata: { labels }, spec: { containers: [{ name: "main", image: "web:1" }] } };
const spec = { selector: { matchLabels: labels }, template, strategy: { canary: {} } };
const narrowed = { "spec.selector.matchLabels.tier": "a", "spec.template.metadata.labels.tier": "a" };

updateTable(Rollout, { apiVersion: "argoproj.io/v1alpha1", kind: "Rollout", metadata: { name: "web" }, spec }, [
  ["its template can change", {}, { "spec.template.spec.containers.0.image": "web:2" }, []],
  ["its selector cannot", {}, narrowed, ["forbidden spec.selector"]],
  ["not by an apply either", {}, narrowed, ["forbidden spec.selector"], { apply: "server" }],
  [
    "but it can go, in favour of a workload's",
    {},
    {
      "spec.selector": undefined,
      "spec.template": undefined,
      "spec.workloadRef": { apiVersion: "apps/v1", kind: "Deployment", name: "web" },
    },
    [],
  ],
]);
