const spec = { template: { spec: { restartPolicy: "Never", containers: [{ name: "main", image: "report:1" }] } } };
const resource = { apiVersion: "batch/v1", metadata: { name: "report" } };

export const job = { ...resource, kind: "Job", spec };
export const indexedJob = { ...job, spec: { ...spec, completionMode: "Indexed", completions: 10 } };
export const cronJob = { ...resource, kind: "CronJob", spec: { schedule: "0 3 * * *", jobTemplate: { spec } } };
