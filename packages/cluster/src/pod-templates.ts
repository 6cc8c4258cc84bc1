import type { Fields } from "@kubekinds/runtime/internal";
import { type Match, objectsAt } from "./field-patterns.js";

export const ROLLOUT = "Rollout.argoproj.io";
export const STATEFUL_SET = "StatefulSet.apps";

/** Where each kind that holds pods has their `metadata` and `spec`. */
export const POD_TEMPLATES: ReadonlyMap<string, string> = /*#__PURE__*/ new Map([
  ["Pod", ""],
  ["PodTemplate", "template"],
  ["ReplicationController", "spec.template"],
  ["Deployment.apps", "spec.template"],
  ["ReplicaSet.apps", "spec.template"],
  ["DaemonSet.apps", "spec.template"],
  [STATEFUL_SET, "spec.template"],
  ["Job.batch", "spec.template"],
  ["CronJob.batch", "spec.jobTemplate.spec.template"],
  [ROLLOUT, "spec.template"],
  ["Experiment.argoproj.io", "spec.templates.*.template"],
  ["DeploymentConfig.apps.openshift.io", "spec.template"],
]);

export function podTemplatesOf(groupKind: string, object: Fields): Match<Fields>[] {
  const pattern = POD_TEMPLATES.get(groupKind);
  return pattern === undefined ? [] : objectsAt(object, pattern);
}
