import { CronJob } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { cronJob } from "../../test/jobs.js";

const JOB = "spec.jobTemplate.spec";
const COUNTS = ["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"];

ruleTable(CronJob, cronJob, [
  ["may have a name of 52 characters", { "metadata.name": "a".repeat(52) }, []],
  ["has no longer one", { "metadata.name": "a".repeat(53) }, ["too-long metadata.name"]],
  [
    "counts a generated name's suffix",
    { metadata: { generateName: "a".repeat(48) } },
    ["too-long metadata.generateName"],
  ],
  ["warns of a name that is no host name", { "metadata.name": "a.b" }, ["warning invalid metadata.name"]],
  ["has a schedule", { "spec.schedule": "" }, ["required spec.schedule"]],
  [
    "has nothing negative",
    Object.fromEntries(COUNTS.map((field) => [`spec.${field}`, -1])),
    COUNTS.map((field) => `range spec.${field}`),
  ],
  ["has a known concurrency policy", { "spec.concurrencyPolicy": "Skip" }, ["enum spec.concurrencyPolicy"]],
  ["has a Job's spec", { "spec.jobTemplate": {} }, [`required ${JOB}`]],
  [
    "has a valid one",
    { [`${JOB}.template.spec.restartPolicy`]: "Always" },
    [`enum ${JOB}.template.spec.restartPolicy`],
  ],
  ["leaves the Job's metadata alone", { "spec.jobTemplate.metadata": { name: "A B", labels: { a: "-" } } }, []],
  [
    "has no selector",
    { [`${JOB}.selector`]: {}, [`${JOB}.manualSelector`]: true },
    [`forbidden ${JOB}.selector`, `forbidden ${JOB}.manualSelector`],
  ],
  ["may say that it has none", { [`${JOB}.manualSelector`]: false }, []],
  ["gets no default completions", { [`${JOB}.completionMode`]: "Indexed" }, [`required ${JOB}.completions`]],
  [
    "gets a default status",
    { [`${JOB}.podFailurePolicy.rules`]: [{ action: "Ignore", onPodConditions: [{ type: "A" }] }] },
    [],
  ],
  [
    "but not on 1.33",
    { [`${JOB}.podFailurePolicy.rules`]: [{ action: "Ignore", onPodConditions: [{ type: "A" }] }] },
    [`required ${JOB}.podFailurePolicy.rules[0].onPodConditions[0].status`],
    { kubernetesVersion: "1.33" },
  ],
  [
    "keeps a manager on 1.31, where a Job loses it",
    { [`${JOB}.managedBy`]: "queue" },
    [`invalid ${JOB}.managedBy`],
    { kubernetesVersion: "1.31" },
  ],
]);
