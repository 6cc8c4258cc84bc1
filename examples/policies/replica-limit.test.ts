import { readFileSync } from "node:fs";
import { loadYaml } from "@kubekinds/yaml";
import { checkAll } from "kubekinds";
import { expect, test } from "vitest";

const policy = loadYaml(readFileSync(new URL("replica-limit.yaml", import.meta.url), "utf8"));
const limits = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "limits" }, data: { most: "8" } };
const context = [...policy, limits];

const web = (replicas?: number) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web" },
  spec: {
    replicas,
    selector: { matchLabels: { app: "web" } },
    template: { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "web", image: "nginx:1" }] } },
  },
});

test("the API server would accept the policy", () => {
  expect(checkAll(policy).flat()).toEqual([]);
});

test("the default of one replica passes", () => {
  expect(checkAll([web()], { context })).toEqual([[]]);
});

test("too many replicas are denied", () => {
  const [issues] = checkAll([web(9)], { context });
  expect(issues).toMatchObject([{ code: "denied", message: expect.stringContaining("at most 8 replicas") }]);
});

test("so is a steep scale-down", () => {
  const [issues] = checkAll([web(2)], { context, previous: [web(8)] });
  expect(issues).toMatchObject([{ code: "denied", field: "spec.replicas" }]);
});
