import { ControllerRevision, DaemonSet, Deployment, ReplicaSet } from "@kubekinds/apps-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { describe, expect, test } from "vitest";
import { POD, workload } from "../../test/workload.js";

const labelled = { "spec.template.metadata.labels.tier": "front" };
const narrowed = { ...labelled, "spec.selector.matchLabels.tier": "front" };

describe.each([Deployment, DaemonSet, ReplicaSet].map((type) => [type.kind, type]))("%s", (kind, type) => {
  updateTable(type, workload(kind), [
    ["its template can change", {}, { ...labelled, [`${POD}.containers.0.image`]: "web:2" }, []],
    ["its selector cannot", {}, narrowed, ["forbidden spec.selector"]],
    ["an empty list in it is no change", {}, { "spec.selector.matchExpressions": [] }, []],
    ["at the schema level nothing is compared", {}, narrowed, [], { level: "schema" }],
  ]);
});

test("the message has the old value, the new one and the way out", () => {
  const previous = workload("Deployment");
  const next = workload("Deployment", { selector: { matchExpressions: [{ key: "app", operator: "Exists" }] } });
  const [{ message }] = Deployment.check(next, { previous });
  expect(message).toMatch(/matchLabels was {"app":"web"} and is now unset.*--cascade=orphan/);
});

describe("ControllerRevision", () => {
  updateTable(
    ControllerRevision,
    { apiVersion: "apps/v1", kind: "ControllerRevision", metadata: { name: "a" }, revision: 1, data: { a: 1 } },
    [
      ["its number can change", {}, { revision: 2 }, []],
      ["its data cannot", {}, { "data.a": 2 }, ["forbidden data"]],
    ],
  );
});
