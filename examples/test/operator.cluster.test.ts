import { findCondition, isOwnedBy } from "@kubekinds/apimachinery";
import { startCluster } from "@kubekinds/conformance";
import { KubeConfig } from "@kubernetes/client-node";
import { afterAll, expect, test } from "vitest";
import { startOperator } from "../operator/operator.js";
import { websiteCrd } from "../operator/website.js";

const cluster = await startCluster();
await cluster.installCrds([websiteCrd.toJSON()]);
const config = new KubeConfig();
config.loadFromFile(cluster.kubeconfig);
const stopOperator = await startOperator(config);
afterAll(async () => {
  await stopOperator();
  await cluster.stop();
});

const WEBSITES = "/apis/example.com/v1/namespaces/default/websites";
const POLL = { timeout: 60_000, interval: 100 };
const read = async (path) => (await cluster.connection.send("GET", path)).body;
const deployed = async () => findCondition((await read(`${WEBSITES}/shop`)).status?.conditions, "Deployed");
const change = (spec) => cluster.connection.send("PATCH", `${WEBSITES}/shop`, { spec }, "application/merge-patch+json");
const deployment = () => read("/apis/apps/v1/namespaces/default/deployments/shop");

test("the operator follows a Website, and reports one that cannot run", async () => {
  const manifest = {
    apiVersion: "example.com/v1",
    kind: "Website",
    metadata: { name: "shop" },
    spec: { image: "nginx:1.29" },
  };
  const { body: website } = await cluster.connection.send("POST", WEBSITES, manifest);
  await expect.poll(deployed, POLL).toMatchObject({ status: "True", observedGeneration: 1 });
  expect(isOwnedBy(await deployment(), website)).toBe(true);

  await change({ replicas: 3 });
  await expect.poll(deployed, POLL).toMatchObject({ status: "True", observedGeneration: 2 });
  expect((await deployment()).spec.replicas).toBe(3);

  await change({ replicas: 5, memory: "64 MB" });
  await expect
    .poll(deployed, POLL)
    .toMatchObject({ status: "False", message: expect.stringContaining("limits.memory") });
  expect((await deployment()).spec.replicas).toBe(3);
});
