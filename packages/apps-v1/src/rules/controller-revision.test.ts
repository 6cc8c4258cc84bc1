import { ControllerRevision } from "@kubekinds/apps-v1";
import { ruleTable } from "@kubekinds/testing";

ruleTable(
  ControllerRevision,
  { apiVersion: "apps/v1", kind: "ControllerRevision", metadata: { name: "web-1" }, data: {} },
  [
    ["has data", { data: null }, ["required data"]],
    ["has an object as its data", { data: ["a"] }, ["invalid data"]],
    ["has no text as its data", { data: "a" }, ["invalid data"]],
    ["has no negative revision", { revision: -1 }, ["range revision"]],
  ],
);
