import { Job } from "@kubekinds/batch-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { job } from "../../test/jobs.js";

const POD = "spec.template.spec";
const applied = { apply: "server" };
const suspended = { "spec.suspend": true };
const indexed = { "spec.completionMode": "Indexed", "spec.completions": 2, "spec.parallelism": 2 };
const placed = { [`${POD}.nodeSelector.zone`]: "a", "spec.template.metadata.labels.a": "b" };
const PLACED = [`forbidden ${POD}.nodeSelector`, "forbidden spec.template.metadata.labels.a"];
const limited = { [`${POD}.containers.0.resources.limits.cpu`]: 1 };
const labels = {
  "controller-uid": "u",
  "job-name": "report",
  "batch.kubernetes.io/controller-uid": "u",
  "batch.kubernetes.io/job-name": "report",
};
const stored = {
  "metadata.uid": "u",
  "spec.completions": 1,
  "metadata.resourceVersion": "1",
  "spec.selector.matchLabels": { "batch.kubernetes.io/controller-uid": "u" },
  "spec.template.metadata.labels": labels,
};
const started = { ...stored, ...suspended, "status.startTime": "2030-01-02T03:04:05Z" };
const paused = { ...started, "status.conditions": [{ type: "Suspended", status: "True" }] };

updateTable(Job, job, [
  ["its limits can change", {}, { "spec.parallelism": 3, "spec.backoffLimit": 1, ...suspended }, [], applied],
  [
    "its image cannot",
    {},
    { [`${POD}.containers.0.image`]: "report:2" },
    [`forbidden ${POD}.containers[0].image`],
    applied,
  ],
  ["a replace must repeat the generated selector", {}, {}, ["required spec.selector"]],
  ["as a Job that was read back does", stored, { "spec.parallelism": 3 }, []],
  [
    "and the generated labels",
    stored,
    { "spec.template.metadata.labels": {} },
    ["required spec.template.metadata.labels"],
  ],
  ["completions is immutable", {}, { "spec.completions": 2 }, ["forbidden spec.completions"], applied],
  [
    "but moves with parallelism in an indexed Job",
    indexed,
    { "spec.completions": 3, "spec.parallelism": 3 },
    [],
    applied,
  ],
  ["and not alone", indexed, { "spec.completions": 3 }, ["forbidden spec.completions"], applied],
  ["its mode is immutable", {}, { "spec.completionMode": "Indexed" }, ["forbidden spec.completionMode"], applied],
  ["so is its manager", {}, { "spec.managedBy": "example.com/queue" }, ["forbidden spec.managedBy"], applied],
  ["its placement is fixed", {}, placed, PLACED, applied],
  ["unless it is suspended and has not started", suspended, placed, [], applied],
  ["once it has, not before 1.36", paused, placed, PLACED, { kubernetesVersion: "1.35" }],
  ["and then when its pods are gone", paused, placed, []],
  ["not sooner", started, placed, PLACED],
  ["a suspended Job's resources can change", suspended, limited, [], applied],
  [
    "from 1.36",
    suspended,
    limited,
    [`forbidden ${POD}.containers[0].resources.limits`],
    { ...applied, kubernetesVersion: "1.35" },
  ],
]);
