import { Event } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

const event = { apiVersion: "v1", kind: "Event", metadata: { name: "Web:1", namespace: "default" } };
const eventTime = "2025-01-31T08:00:00.000000Z";
const timed = { eventTime, reportingComponent: "a", reportingInstance: "b", action: "c", reason: "d" };
const inSystem = { "metadata.namespace": "kube-system" };

ruleTable(Event, event, [
  ["may have any type", { type: "Odd" }, []],
  ["lies beside its object", { "involvedObject.namespace": "shop" }, ["invalid involvedObject.namespace"]],
  ["lies in default for a cluster's object", inSystem, ["required involvedObject.namespace"]],
  ["or in kube-system, if it is timed", { ...timed, ...inSystem }, []],
  ["lies anywhere for a timed object of a namespace", { ...timed, "involvedObject.namespace": "shop" }, []],
  [
    "says who did what, if it is timed",
    { eventTime },
    ["required reportingComponent", "required reportingInstance", "required action", "required reason"],
  ],
  ["is brief, if it is timed", { ...timed, message: "x".repeat(1025) }, ["too-long message"]],
]);
