import { Job } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { indexedJob, job } from "../../test/jobs.js";

const LABELS = "spec.template.metadata.labels";
const UID = "batch.kubernetes.io/controller-uid";
const manual = { "spec.manualSelector": true, "spec.selector": {} };
const readBack = { [LABELS]: { [UID]: "0a", "job-name": "report" }, "spec.selector.matchLabels": { [UID]: "0a" } };
const named = (length: number) => ({ "metadata.name": "a".repeat(length) });

ruleTable(Job, job, [
  ["has a spec", { spec: undefined }, ["required spec"]],
  [
    "leaves its selector to the server",
    { [LABELS]: { app: "a" }, "spec.selector.matchLabels.app": "a" },
    ["invalid spec.selector"],
  ],
  ["may select by its own name", { "spec.selector.matchLabels.job-name": "report" }, []],
  ["may have an empty selector", { "spec.selector": {} }, []],
  [
    "excludes none of its own labels",
    { [LABELS]: { app: "a" }, "spec.selector.matchExpressions": [{ key: "app", operator: "DoesNotExist" }] },
    [`invalid ${LABELS}`],
  ],
  ["may label its pods with its name", { [LABELS]: { "job-name": "report" } }, []],
  ["labels them with no other", { [LABELS]: { "job-name": "old" } }, [`invalid ${LABELS}.job-name`]],
  ["is no copy of another Job", readBack, [`invalid ${LABELS}["${UID}"]`, "invalid spec.selector"]],
  ["may be read back from a cluster", { ...readBack, "metadata.uid": "0a", "metadata.resourceVersion": "7" }, []],
  ["may select by hand", { ...readBack, "spec.manualSelector": true }, []],
  ["has a selector then", { "spec.manualSelector": true }, ["required spec.selector"]],
  ["selects its template then", { ...manual, "spec.selector.matchLabels.app": "a" }, [`invalid ${LABELS}`]],
  ["has a name that fits in a label", named(64), ["too-long metadata.name"]],
  ["only warns of a longer one with a manual selector", { ...manual, ...named(64) }, ["warning invalid metadata.name"]],
  ["may have a long prefix, which is cut", { metadata: { generateName: "a".repeat(100) } }, []],
]);

ruleTable(Job, indexedJob, [
  ["leaves room for the last index", named(61), []],
  ["has no longer name", named(62), ["invalid metadata.name"]],
  ["has no dot in it", { "metadata.name": "a.b" }, ["invalid metadata.name"]],
  [
    "counts a generated name's suffix",
    { metadata: { generateName: "a".repeat(57) } },
    ["invalid metadata.generateName"],
  ],
]);
