// Small valid objects for the tests of sets.
import { edited, summarize } from "@kubekinds/testing";
import { checkAll } from "kubekinds";

export function object(apiVersion, kind, name, rest = {}, edits = {}) {
  return edited({ apiVersion, kind, metadata: { name }, ...rest }, edits);
}

const podSpec = { containers: [{ name: "main", image: "shop:1" }] };

export function workloadSpec(app) {
  return { selector: { matchLabels: { app } }, template: { metadata: { labels: { app } }, spec: podSpec } };
}

export const pod = (edits = {}) => object("v1", "Pod", "web", { spec: podSpec }, edits);
export const deployment = (name = "web", edits = {}) =>
  object("apps/v1", "Deployment", name, { spec: workloadSpec(name) }, edits);
export const service = (name = "web", edits = {}) =>
  object("v1", "Service", name, { spec: { selector: { app: name }, ports: [{ name: "http", port: 80 }] } }, edits);
export const configMap = (name, data) => object("v1", "ConfigMap", name, { data });
export const rollout = (strategy, edits = {}) =>
  object("argoproj.io/v1alpha1", "Rollout", "web", { spec: { ...workloadSpec("web"), strategy } }, edits);

export function statefulSet(edits = {}) {
  const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "5Gi" } } };
  const volumeClaimTemplates = [{ metadata: { name: "data" }, spec: claim }];
  return object("apps/v1", "StatefulSet", "db", { spec: { ...workloadSpec("db"), volumeClaimTemplates } }, edits);
}

export function ingress(backend, edits = {}) {
  const rules = [{ http: { paths: [{ path: "/", pathType: "Prefix", backend: { service: backend } }] } }];
  return object("networking.k8s.io/v1", "Ingress", "web", { spec: { rules } }, edits);
}

/** `levels` has labels without their prefix, such as `{ enforce: "baseline" }`. */
export function namespace(levels, name = "default") {
  const labels = Object.entries(levels).map(([key, value]) => [`pod-security.kubernetes.io/${key}`, value]);
  return { apiVersion: "v1", kind: "Namespace", metadata: { name, labels: Object.fromEntries(labels) } };
}

/** The issues of the first object, in short. */
export function firstOf(objects, options = {}) {
  return summarize(checkAll(objects, options)[0]);
}
