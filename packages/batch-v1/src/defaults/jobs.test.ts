import { CronJob, Job } from "@kubekinds/batch-v1/updates";
import { describe, expect, test } from "vitest";
import { defaultsTable } from "../../../../test/support/defaults-table.js";

const spec = { template: { spec: { restartPolicy: "Never", containers: [{ name: "main", image: "job:1" }] } } };
const named = { "job-name": "once", "batch.kubernetes.io/job-name": "once" };

describe("a Job", () =>
  defaultsTable(Job, { apiVersion: "batch/v1", kind: "Job", metadata: { name: "once" }, spec }, [
    ["runs once", {}, { "spec.completions": 1, "spec.parallelism": 1, "spec.backoffLimit": 6 }],
    ["is a work queue if only parallelism is set", { "spec.parallelism": 3 }, { "spec.completions": undefined }],
    [
      "has its name as labels, but no selector",
      {},
      { "spec.template.metadata.labels": named, "metadata.labels": named, "spec.selector": undefined },
    ],
    ["keeps labels of its own", { "metadata.labels": { a: "b" } }, { "metadata.labels": { a: "b" } }],
    ["leaves the limit to the indexes", { "spec.backoffLimitPerIndex": 0 }, { "spec.backoffLimit": 2147483647 }],
  ]));

test("a gate drops managedBy from a Job, and not from a template", () => {
  const [managed, options] = [{ ...spec, managedBy: "example.com/queue" }, { kubernetesVersion: "1.31" }];
  expect(Job.withDefaults(new Job({ spec: managed }), options).spec.managedBy).toBeUndefined();
  const cronJob = CronJob.withDefaults(new CronJob({ spec: { jobTemplate: { spec: managed } } }), options);
  expect(cronJob.spec.jobTemplate.spec.managedBy).toBe(managed.managedBy);
});

describe("a CronJob", () =>
  defaultsTable(
    CronJob,
    {
      apiVersion: "batch/v1",
      kind: "CronJob",
      metadata: { name: "daily" },
      spec: { schedule: "@daily", jobTemplate: { spec } },
    },
    [
      [
        "has none of a Job's defaults",
        {},
        { "spec.concurrencyPolicy": "Allow", "spec.jobTemplate.spec.backoffLimit": undefined },
      ],
    ],
  ));
