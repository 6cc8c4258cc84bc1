import { Deployment } from "@kubekinds/apps-v1";
import { Pod } from "@kubekinds/core-v1";
import { edited, ruleTable, summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { describe, expect, test } from "vitest";
import { configMap, deployment, pod } from "./support/objects.js";

const on = (kubernetesVersion) => ({ kubernetesVersion });
const podResources = { "spec.resources.limits.cpu": "1" };
const toleration = { "spec.tolerations": [{ key: "rank", operator: "Gt", value: "1" }] };

describe("fields and values", () => {
  ruleTable(Pod, pod, [
    ["a field added in 1.32 is refused for 1.31", podResources, ["unavailable spec.resources"], on("1.31")],
    ["and passed for 1.34", podResources, [], on("1.34")],
    ["and by default", podResources, []],
    ["a version as kubectl prints it", podResources, ["unavailable spec.resources"], on("v1.31.4-gke.1")],
    ["it is as unknown as any other field", podResources, [], { ...on("1.31"), unknownFields: "ignore" }],
    ["a value added in 1.35", toleration, ["unavailable spec.tolerations[0].operator"], on("1.34")],
  ]);

  test("the message for a value names its releases, and there the gate that it needs", () => {
    const messages = (version) => Pod.check(edited(pod, toleration), on(version)).map(({ message }) => message);
    expect(messages("1.34")).toEqual([expect.stringMatching(/Kubernetes 1\.35 .*, not of 1\.34/)]);
    expect(messages("1.35")).toEqual([expect.stringContaining("TaintTolerationComparisonOperators")]);
  });

  test("the message names the releases that have it", () => {
    expect(Pod.check(edited(pod, podResources), on("1.31"))[0].message).toMatch(
      /Kubernetes 1\.32 to 1\.\d+, not of 1\.31/,
    );
  });
});

test("a kind is refused outside the releases that serve it", () => {
  const deviceClass = { apiVersion: "resource.k8s.io/v1", kind: "DeviceClass", metadata: { name: "gpu" }, spec: {} };
  expect(summarize(check(deviceClass, on("1.33")))).toEqual(["unavailable apiVersion"]);
  expect(check(deviceClass, on("1.34"))).toEqual([]);
});

test("an unsupported version names those that are", () => {
  expect(Deployment.check(deployment, on("1.30"))).toMatchObject([
    { code: "options", message: expect.stringContaining("1.31 to") },
  ]);
});

test("Lists are unpacked", () => {
  const bad = edited(configMap, { data: 1 });
  const list = (...items) => ({ apiVersion: "v1", kind: "List", items });
  expect(summarize(check(list(deployment, bad, list(bad), null)))).toEqual([
    "type items[1].data",
    "type items[2].items[0].data",
    "type items[3]",
  ]);
  expect(
    summarize(check({ apiVersion: "v1", kind: "ConfigMapList", items: [{ metadata: { name: "a" } }, bad] })),
  ).toEqual(["type items[1].data"]);
});
