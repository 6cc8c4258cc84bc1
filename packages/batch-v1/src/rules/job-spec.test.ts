import { Job } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { indexedJob, job } from "../../test/jobs.js";

const RESTART = "spec.template.spec.restartPolicy";
const COUNTS = ["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"];
const counts = (value: number) => Object.fromEntries(COUNTS.map((field) => [`spec.${field}`, value]));
const large = { "spec.completions": 100_001, "spec.backoffLimitPerIndex": 1 };

ruleTable(Job, job, [
  ["may have zeros", counts(0), []],
  ["has nothing negative", counts(-1), COUNTS.map((field) => `range spec.${field}`)],
  ["says how its pods restart", { [RESTART]: undefined }, [`required ${RESTART}`]],
  ["lets them finish", { [RESTART]: "Always" }, [`enum ${RESTART}`]],
  ["may restart them on failure", { [RESTART]: "OnFailure" }, []],
  ["may not with a failure policy", { [RESTART]: "OnFailure", "spec.podFailurePolicy": {} }, [`enum ${RESTART}`]],
  [
    "has no empty mode or policy",
    { "spec.completionMode": "", "spec.podReplacementPolicy": "" },
    ["enum spec.completionMode", "enum spec.podReplacementPolicy"],
  ],
  [
    "has indexes before it counts them",
    { "spec.backoffLimitPerIndex": 0, "spec.maxFailedIndexes": 0, "spec.successPolicy.rules": [{ succeededCount: 1 }] },
    ["forbidden spec.backoffLimitPerIndex", "forbidden spec.maxFailedIndexes", "forbidden spec.successPolicy"],
  ],
  ["may have another controller", { "spec.managedBy": "example.com/queue/v1" }, []],
  ["names it with a domain", { "spec.managedBy": "queue" }, ["invalid spec.managedBy"]],
  ["names it with a path", { "spec.managedBy": "example.com/a b" }, ["invalid spec.managedBy"]],
  ["names it briefly", { "spec.managedBy": `a/${"b".repeat(62)}` }, ["too-long spec.managedBy"]],
  ["loses it on 1.31", { "spec.managedBy": "" }, [], { kubernetesVersion: "1.31" }],
]);

ruleTable(Job, indexedJob, [
  ["bounds its parallelism", { "spec.parallelism": 100_001 }, ["range spec.parallelism"]],
  [
    "warns of a very large Job",
    { "spec.completions": 100_001, "spec.parallelism": 10_001 },
    ["warning range spec.parallelism"],
  ],
  ["counts failures by index first", { "spec.maxFailedIndexes": 1 }, ["required spec.backoffLimitPerIndex"]],
  [
    "has no negative limit by index",
    { "spec.backoffLimitPerIndex": -1, "spec.maxFailedIndexes": -1 },
    ["range spec.backoffLimitPerIndex", "range spec.maxFailedIndexes"],
  ],
  ["bounds the failures of a large Job", large, ["required spec.maxFailedIndexes"]],
  ["may be at the bounds", { ...large, "spec.maxFailedIndexes": 10_000, "spec.parallelism": 10_000 }, []],
  [
    "may not pass them",
    { ...large, "spec.maxFailedIndexes": 10_001, "spec.parallelism": 10_001 },
    ["range spec.maxFailedIndexes", "range spec.parallelism"],
  ],
]);
