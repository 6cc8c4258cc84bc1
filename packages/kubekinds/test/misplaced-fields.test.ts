import { edited } from "@kubekinds/testing";
import { check } from "kubekinds";
import { expect, test } from "vitest";
import { deployment, pod, rollout } from "../../../test/support/objects.js";

const MAIN = "spec.containers.0";
const hints = (value) =>
  check(value)
    .filter(({ code }) => code === "unknown-field")
    .map(({ field, message }) => `${field}${message.replace("is not a known field", "")}`);

test.each([
  [
    "too far out",
    edited(pod, { [`${MAIN}.livenessProbe`]: {}, [`${MAIN}.readinessProbe`]: {}, [`${MAIN}.grpc`]: { port: 1 } }),
    ["spec.containers[0].grpc here; indent it under readinessProbe"],
  ],
  [
    "out of a list's item",
    edited(pod, { "spec.imagePullPolicy": "Always" }),
    ["spec.imagePullPolicy here; indent it under containers[0]"],
  ],
  [
    "too far in",
    edited(deployment, { "spec.template.spec.containers.0.volumes": [], "spec.template.replicas": 2 }),
    [
      "spec.template.spec.containers[0].volumes here; move it out to spec.template.spec",
      "spec.template.replicas here; move it out to spec",
    ],
  ],
  [
    "at the top level",
    { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "web", data: {} } },
    ["metadata.data here; move it out to the top level"],
  ],
  [
    "in a custom resource in a List",
    { apiVersion: "v1", kind: "List", items: [edited(rollout, { "spec.strategy.steps": [] })] },
    ["items[0].spec.strategy.steps here; indent it under canary"],
  ],
  [
    "beside a map, which takes any key",
    edited(pod, { "metadata.labels": {}, "metadata.tier": "a" }),
    ["metadata.tier"],
  ],
  ["whose place is taken", edited(pod, { "spec.image": "web:2" }), ["spec.image"]],
])("a field %s", (_title, value, expected) => {
  const before = structuredClone(value);
  expect(hints(value)).toEqual(expected);
  expect(value).toEqual(before);
});
