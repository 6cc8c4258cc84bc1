import { Event } from "@kubekinds/events-v1";
import { ruleTable } from "@kubekinds/testing";

const eventTime = "2025-01-31T08:00:00.000000Z";
const event = {
  apiVersion: "events.k8s.io/v1",
  kind: "Event",
  metadata: { name: "web.1" },
  eventTime,
  type: "Normal",
  reportingController: "example.com/operator",
  reportingInstance: "operator-0",
  action: "Scale",
  reason: "Busy",
};

ruleTable(Event, event, [
  ["has a known type", { type: "Odd" }, ["enum type"]],
  ["has a time and a type", { eventTime: null, type: "" }, ["required eventTime", "required type"]],
  ["counts and dates a series", { series: {} }, ["required series.count", "required series.lastObservedTime"]],
  ["has a reason", { reason: "" }, ["required reason"]],
  ["is a series from the second time", { series: { count: 1, lastObservedTime: eventTime } }, ["range series.count"]],
  [
    "sets no field of the core API",
    { deprecatedCount: 1, deprecatedSource: { host: "a" } },
    ["forbidden deprecatedCount", "forbidden deprecatedSource"],
  ],
  [
    "may show them once stored",
    { "metadata.uid": "1", "metadata.resourceVersion": "2", eventTime: null, deprecatedCount: 3 },
    [],
  ],
  ["has a DNS name", { "metadata.name": "system:node.1" }, ["invalid metadata.name"]],
  ["unless it is stored", { metadata: { name: "system:node.1", uid: "1", resourceVersion: "2" } }, []],
  ["may have them empty", { deprecatedCount: 0, deprecatedSource: {}, deprecatedLastTimestamp: null }, []],
  ["names its object's namespace", { "metadata.namespace": "kube-public" }, ["required regarding.namespace"]],
]);
