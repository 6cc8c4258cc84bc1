import { LimitRange } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

const range = { apiVersion: "v1", kind: "LimitRange", metadata: { name: "limits" }, spec: {} };
const item = (fields) => ({ "spec.limits": [{ type: "Container", ...fields }] });
const cpu = (amounts) => item(Object.fromEntries(Object.entries(amounts).map(([field, cpu]) => [field, { cpu }])));
const ITEM = "spec.limits[0]";

ruleTable(LimitRange, range, [
  ["needs no name", { metadata: undefined }, []],
  ["has valid metadata all the same", { metadata: { labels: { a: "_" } } }, ["invalid metadata.labels.a"]],
  ["has known types", item({ type: "Node" }), [`invalid ${ITEM}.type`]],
  ["or prefixed ones", item({ type: "example.com/Image", max: { storage: 1 } }), []],
  ["has a type once", { "spec.limits": [{ type: "Pod" }, { type: "Pod" }] }, ["duplicate spec.limits[1].type"]],
  ["limits a container's resources", item({ max: { storage: 1 } }), [`invalid ${ITEM}.max.storage`]],
  ["has no default for a pod", item({ type: "Pod", default: { cpu: 1 } }), [`forbidden ${ITEM}.default`]],
  ["limits a claim's size", item({ type: "PersistentVolumeClaim" }), [`required ${ITEM}`]],
  ["may rise", cpu({ min: "100m", defaultRequest: 0.1, default: 1, max: "2", maxLimitRequestRatio: 20 }), []],
  ["has min under max", cpu({ min: 2, max: 1 }), [`range ${ITEM}.min.cpu`]],
  ["has defaults over min", cpu({ min: 2, default: 1 }), [`range ${ITEM}.default.cpu`]],
  ["has the request under the limit", cpu({ defaultRequest: 2, default: 1 }), [`range ${ITEM}.defaultRequest.cpu`]],
  ["compares in thousandths", cpu({ min: "0.0009", max: "0.0001" }), []],
  ["has a ratio of 1 or more", cpu({ maxLimitRequestRatio: "0.5" }), [`range ${ITEM}.maxLimitRequestRatio.cpu`]],
  [
    "has a ratio within reach",
    cpu({ min: 1, max: 2, maxLimitRequestRatio: 3 }),
    [`range ${ITEM}.maxLimitRequestRatio.cpu`],
  ],
  [
    "does not overcommit devices",
    item({ max: { "example.com/gpu": 2 }, defaultRequest: { "example.com/gpu": 1 } }),
    [`invalid ${ITEM}.defaultRequest["example.com/gpu"]`],
  ],
]);
