// The generated schemas are only created. This tries a kind's updates, status, scale and versions.
import { execFileSync } from "node:child_process";
import { IPodTemplateSpecSchema } from "@kubekinds/core-v1/zod";
import { defineKind, immutable } from "kubekinds/define";
import { afterAll, expect, test } from "vitest";
import * as z from "zod";
import { startCluster } from "../cluster/open.js";
import { findProgram } from "../cluster/programs.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());

const fixed = z.string().check(immutable());
const Site = await defineKind({
  apiVersion: "example.com/v1",
  kind: "Site",
  spec: z.object({
    host: z.hostname().optional(),
    disk: z.object({ "storage-class": fixed.optional() }).optional(),
    replicas: z.int32().default(1),
    template: IPodTemplateSpecSchema.optional(),
  }),
  status: z.object({ id: fixed.optional(), replicas: z.int32().optional() }),
  scale: { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" },
  versions: { v1beta1: {} },
});
await cluster.installCrds([Site.crd.toJSON()]);

function send(version, path, manager, fields) {
  const name = path.split("/")[0];
  const url = `/apis/example.com/${version}/namespaces/default/sites/${path}?fieldManager=${manager}&force=true`;
  const body = { apiVersion: `example.com/${version}`, kind: "Site", metadata: { name }, ...fields };
  return cluster.connection.send("PATCH", url, body, "application/apply-patch+yaml");
}

test("an immutable field cannot be changed, removed or added, through any version", async () => {
  const disk = (name) => ({ spec: { disk: { "storage-class": name } } });
  const steps = [
    ["v1", "a", disk("fast")],
    ["v1", "a", disk("slow")],
    ["v1beta1", "a", disk("slow")],
    ["v1", "a", { spec: {} }],
    ["v1", "b", { spec: {} }],
    ["v1", "b", disk("fast")],
    ["v1", "b/status", { status: { id: "1" } }],
    ["v1", "b/status", { status: { replicas: 1 } }],
  ];
  const statuses = [];
  for (const [version, path, fields] of steps) statuses.push((await send(version, path, "me", fields)).status);
  expect(statuses).toEqual([201, 422, 422, 422, 201, 422, 200, 422]);
});

test("two managers, in two versions, each keep their containers", async () => {
  const holding = (name) => ({ spec: { template: { spec: { containers: [{ name }] } } } });
  await send("v1beta1", "shared", "first", holding("web"));
  const { body } = await send("v1", "shared", "second", holding("proxy"));
  expect(body.spec.template.spec.containers).toEqual([{ name: "web" }, { name: "proxy" }]);
});

test("kubectl scales it, and explains a field with two patterns as a string", async () => {
  await send("v1", "scaled", "me", { spec: {} });
  const options = ["--kubeconfig", cluster.kubeconfig, "--cache-dir", `${cluster.kubeconfig}.cache`];
  const kubectl = (...args) => execFileSync(findProgram("kubectl"), [...options, ...args], { encoding: "utf8" });
  kubectl("scale", "site/scaled", "--replicas=3");
  expect(kubectl("get", "site/scaled", "-o", "jsonpath={.spec.replicas}")).toBe("3");
  await expect.poll(() => kubectl("explain", "site.spec"), { timeout: 30_000 }).toMatch(/host\s+<string>/);
});
