import { PriorityClass } from "@kubekinds/scheduling-v1";
import { ruleTable } from "@kubekinds/testing";

const priority = { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "high" }, value: 1e9 };
const builtIn = { "metadata.name": "system-node-critical", value: 2000001000 };

ruleTable(PriorityClass, priority, [
  ["a value may be absent", { value: undefined }, []],
  ["or negative", { value: -5 }, []],
  ["but not above a billion", { value: 1e9 + 1 }, ["range value"]],
  ["a prefix is reserved", { "metadata.name": "system-mine" }, ["invalid metadata.name"]],
  ["in generated names too", { metadata: { generateName: "system-" } }, ["invalid metadata.generateName"]],
  ["a built-in class passes as it is", builtIn, []],
  ["but not with another value", { ...builtIn, value: 1 }, ["invalid metadata.name"]],
  ["nor as the default", { ...builtIn, globalDefault: true }, ["invalid metadata.name"]],
  ["an empty policy is not unset", { preemptionPolicy: "" }, ["enum preemptionPolicy"]],
]);
