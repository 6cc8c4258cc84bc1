import { checkAll } from "kubekinds";
import { expect, test } from "vitest";
import { deployment, firstOf, object, pod, statefulSet } from "../../../kubekinds/test/set-objects.js";

const limitRange = (...limits) => object("v1", "LimitRange", "bounds", { spec: { limits } });
const container = (item) => limitRange({ type: "Container", ...item });
const quota = (hard, rest = {}) => object("v1", "ResourceQuota", "budget", { spec: { hard, ...rest } });
const using = (resources, edits = {}) => pod({ "spec.containers.0.resources": resources, ...edits });
const at = (field) => `denied spec.containers[0].resources.${field}`;
const cpu = (request, limit) => ({ requests: { cpu: request }, limits: { cpu: limit } });
const helper = (fields) => ({
  "spec.initContainers": [{ name: "helper", image: "a", resources: cpu(1, 1), ...fields }],
});

test.each([
  ["a request below min", using(cpu("50m", 1)), container({ min: { cpu: "100m" } }), [at("requests.cpu")]],
  ["a limit above max", using(cpu(1, "2001m")), container({ max: { cpu: 2 } }), [at("limits.cpu")]],
  ["amounts at the bounds", using(cpu(0.1, "2000m")), container({ min: { cpu: "100m" }, max: { cpu: 2 } }), []],
  ["no amounts, which the bounds fill in", pod(), container({ min: { cpu: "100m" }, max: { cpu: 2 } }), []],
  [
    "a request above the default limit",
    using(cpu("700m")),
    container({ default: { cpu: "500m" } }),
    [at("requests.cpu")],
  ],
  [
    "a limit alone, which is the request too",
    using(cpu(undefined, "50m")),
    container({ defaultRequest: { cpu: 1 } }),
    [],
  ],
  ["a ratio that is too high", using(cpu(1, 3)), container({ maxLimitRequestRatio: { cpu: 2 } }), [at("limits.cpu")]],
  ["no ratio at all", pod(), container({ maxLimitRequestRatio: { cpu: 2 } }), [at("requests.cpu")]],
  ["an init container, which runs alone", using(cpu(1, 1), helper()), limitRange({ type: "Pod", max: { cpu: 1 } }), []],
  [
    "a sidecar, which adds up",
    using(cpu(1, 1), helper({ restartPolicy: "Always" })),
    limitRange({ type: "Pod", max: { cpu: 1 } }),
    ["denied spec.containers"],
  ],
  [
    "the pod's own limit",
    pod({ "spec.resources": cpu(1, 2) }),
    limitRange({ type: "Pod", max: { cpu: 1 } }),
    ["denied spec.resources.limits.cpu"],
  ],
  [
    "a claim template",
    statefulSet(),
    limitRange({ type: "PersistentVolumeClaim", max: { storage: "1Gi" } }),
    ["controller denied spec.volumeClaimTemplates[0].spec.resources.requests.storage"],
  ],
  [
    "a workload",
    deployment(),
    limitRange({ type: "Pod", min: { cpu: 1 } }),
    ["controller denied spec.template.spec.containers"],
  ],
  ["another namespace", pod({ "metadata.namespace": "other" }), limitRange({ type: "Pod", min: { cpu: 1 } }), []],
  ["bounds that the server would not store", using(cpu(3, 3)), container({ min: { cpu: 2 }, max: { cpu: 1 } }), []],
])("a LimitRange and %s", (_title, subject, governor, expected) => {
  expect(firstOf([subject, governor])).toEqual(expected);
});

const highPriority = {
  scopeSelector: { matchExpressions: [{ scopeName: "PriorityClass", operator: "In", values: ["high"] }] },
};

test.each([
  ["no amounts", pod(), [quota({ cpu: 4, "limits.memory": "1Gi" })], [at("limits.memory"), at("requests.cpu")]],
  ["a limit, which is the request too", using(cpu(undefined, 1)), [quota({ "requests.cpu": 4 })], []],
  ["a LimitRange's default", pod(), [quota({ "limits.cpu": 4 }), container({ default: { cpu: 1 } })], []],
  ["the pod's own resources", pod({ "spec.resources": cpu(1, 2) }), [quota({ "limits.memory": "1Gi" })], []],
  ["what need not be stated", pod(), [quota({ pods: 4, "requests.ephemeral-storage": "1Gi" })], []],
  ["more than there is in all", using(cpu(1, 5)), [quota({ "limits.cpu": 4 })], ["denied spec.containers"]],
  [
    "a pod outside its scope",
    pod(),
    [quota({ cpu: 4 }, { scopes: ["NotBestEffort"] }), { ...quota({ cpu: 4 }, highPriority), metadata: { name: "b" } }],
    [],
  ],
  [
    "a pod whose empty resources make it BestEffort",
    using(cpu(1, 1), { "spec.resources": {} }),
    [quota({ memory: "1Gi" }, { scopes: ["NotBestEffort"] })],
    [],
  ],
  [
    "a pod of its priority",
    pod({ "spec.priorityClassName": "high" }),
    [quota({ cpu: 4 }, highPriority)],
    [at("requests.cpu")],
  ],
  [
    "a pod with a deadline",
    pod({ "spec.activeDeadlineSeconds": 9 }),
    [quota({ cpu: 4 }, { scopes: ["Terminating"] })],
    [at("requests.cpu")],
  ],
])("a ResourceQuota and %s", (_title, subject, governors, expected) => {
  expect(firstOf([subject, ...governors])).toEqual(expected);
});

test("a message gives both amounts, and leads to the bound", () => {
  const [[issue]] = checkAll([using({ limits: { memory: "2Gi" } }), container({ max: { memory: "512Mi" } })]);
  expect(issue.message).toMatch(/2Gi.*LimitRange default\/bounds.*512Mi/);
  expect(issue.related.field).toBe("spec.limits[0].max.memory");
});
