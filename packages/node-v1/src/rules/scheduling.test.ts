import { RuntimeClass } from "@kubekinds/node-v1";
import { ruleTable } from "@kubekinds/testing";

const runtime = { apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", metadata: { name: "sandbox" }, handler: "runsc" };
const toleration = { key: "sandbox", operator: "Exists", effect: "NoExecute" };
const tolerations = (second) => ({ "scheduling.tolerations": [toleration, { ...toleration, ...second }] });

ruleTable(RuntimeClass, runtime, [
  ["a handler is a label", { handler: "run.sc" }, ["invalid handler"]],
  ["overhead is not negative", { "overhead.podFixed.cpu": "-1" }, ["range overhead.podFixed.cpu"]],
  ["tolerations differ", tolerations({ effect: "NoSchedule" }), []],
  ["in more than their time", tolerations({ tolerationSeconds: 5 }), ["duplicate scheduling.tolerations[1]"]],
]);
