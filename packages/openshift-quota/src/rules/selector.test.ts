import { ClusterResourceQuota } from "@kubekinds/openshift-quota";
import { ruleTable } from "@kubekinds/testing";

const spec = { quota: { hard: { pods: 10 } }, selector: { annotations: { "openshift.io/requester": "ada" } } };
const quota = { apiVersion: "quota.openshift.io/v1", kind: "ClusterResourceQuota", metadata: { name: "ada" }, spec };

ruleTable(ClusterResourceQuota, quota, [
  ["null for the labels", { "spec.selector.labels": null }, []],
  ["empty labels", { "spec.selector.labels": {} }, ["invalid spec.selector.labels"]],
  ["every project", { "spec.selector": {} }, ["required spec.selector"]],
  ["a negative amount", { "spec.quota.hard.pods": -1 }, ["range spec.quota.hard.pods"]],
]);
