import { ResourceQuota } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "quota" }, spec: { hard: { pods: 10 } } };
const selecting = (expression) => ({ "spec.scopeSelector.matchExpressions": [expression] });
const EXPRESSION = "spec.scopeSelector.matchExpressions[0]";

ruleTable(ResourceQuota, quota, [
  ["counts any object", { "spec.hard": { "count/jobs.batch": 1, "requests.hugepages-2Mi": "2Mi" } }, []],
  ["knows its resources", { "spec.hard.deployments": 1 }, ["invalid spec.hard.deployments"]],
  ["calls storage a request", { "spec.hard.storage": 1 }, ["invalid spec.hard.storage"]],
  ["counts in whole numbers", { "spec.hard.pods": "1.5" }, ["invalid spec.hard.pods"]],
  ["is not negative", { "spec.hard.cpu": "-1m" }, ["range spec.hard.cpu"]],
  [
    "warns of requests over limits",
    { "spec.hard": { "requests.cpu": 2, "limits.cpu": 1 } },
    ['warning range spec.hard["requests.cpu"]'],
  ],
  ["reads a bare cpu as a request", { "spec.hard": { cpu: 2, "limits.cpu": 1 } }, ["warning range spec.hard.cpu"]],
  ["but not bare storage", { "spec.hard": { "ephemeral-storage": 2, "limits.ephemeral-storage": 1 } }, []],
  ["has scopes that fit", { "spec.hard.cpu": 1, "spec.scopes": ["BestEffort"] }, ["invalid spec.scopes[0]"]],
  ["has no opposite scopes", { "spec.scopes": ["Terminating", "NotTerminating"] }, ["invalid spec.scopes[1]"]],
  ["selects priorities", selecting({ scopeName: "PriorityClass", operator: "In", values: ["high"] }), []],
  ["names them", selecting({ scopeName: "PriorityClass", operator: "In" }), [`required ${EXPRESSION}.values`]],
  [
    "only asks if others exist",
    selecting({ scopeName: "BestEffort", operator: "DoesNotExist" }),
    [`invalid ${EXPRESSION}.operator`],
  ],
  [
    "selects scopes that fit",
    selecting({ scopeName: "VolumeAttributesClass", operator: "Exists" }),
    [`invalid ${EXPRESSION}.scopeName`],
  ],
]);
