const labels = { app: "web" };
const metadata = { name: "web" };
const podSpec = { containers: [{ name: "web", image: "example.com/web:1" }] };
const workload = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } };

export const configMap = { apiVersion: "v1", kind: "ConfigMap", metadata };
export const pod = { apiVersion: "v1", kind: "Pod", metadata, spec: podSpec };
export const deployment = { apiVersion: "apps/v1", kind: "Deployment", metadata, spec: workload };
export const rollout = {
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Rollout",
  metadata,
  spec: { ...workload, strategy: { canary: {} } },
};
