import { PriorityLevelConfiguration } from "@kubekinds/flowcontrol-v1";
import { ruleTable } from "@kubekinds/testing";

const level = {
  apiVersion: "flowcontrol.apiserver.k8s.io/v1",
  kind: "PriorityLevelConfiguration",
  metadata: { name: "batch" },
  spec: { type: "Limited", limited: { limitResponse: { type: "Queue", queuing: {} } } },
};
const response = "spec.limited.limitResponse";
const queuing = `${response}.queuing`;
const catchAll = {
  "metadata.name": "catch-all",
  [response]: { type: "Reject" },
  "spec.limited.nominalConcurrencyShares": 5,
};

ruleTable(PriorityLevelConfiguration, level, [
  ["one level is exempt", { "metadata.name": "exempt", spec: { type: "Exempt" } }, []],
  ["and no other", { spec: { type: "Exempt" } }, ["invalid spec.type"]],
  ["it has no limits", { "metadata.name": "exempt", "spec.type": "Exempt" }, ["forbidden spec.limited"]],
  ["a limited level has limits", { "spec.limited": undefined }, ["required spec.limited"]],
  ["and no exemption", { "spec.exempt": {} }, ["forbidden spec.exempt"]],
  ["the server's catch-all passes", catchAll, []],
  ["but may not change", { ...catchAll, "spec.limited.lendablePercent": 5 }, ["invalid spec"]],
  ["a queue needs settings", { [queuing]: undefined }, [`required ${queuing}`]],
  ["a rejection has none", { [`${response}.type`]: "Reject" }, [`forbidden ${queuing}`]],
  ["the default hand needs eight queues", { [queuing]: { queues: 7 } }, [`range ${queuing}.handSize`]],
  ["one queue will do", { [queuing]: { queues: 1, handSize: 1 } }, []],
  ["a hand may take 60 bits", { [queuing]: { queues: 1024, handSize: 6 } }, []],
  ["and no more", { [queuing]: { queues: 1025, handSize: 6 } }, [`range ${queuing}.handSize`]],
]);
