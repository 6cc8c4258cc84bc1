// The operator's tests, which run alike on a test cluster and on a real one.
import { findCondition, isOwnedBy } from "@kubekinds/apimachinery";
import { Deployment } from "@kubekinds/apps-v1";
import { type Client, createClient } from "@kubekinds/client";
import { Namespace } from "@kubekinds/core-v1";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { runOperator, Website } from "./operator.js";

const POLL = { timeout: 60_000, interval: 20 };
const shop = { name: "shop" };
const image = "nginx:1.29";

export function testOperator(connect: () => Promise<Parameters<typeof createClient>[0]>): void {
  let client: Client;
  let stop: AbortController;
  let running: Promise<void>;
  const start = (resyncSeconds?: number) => (running = runOperator(client, stop.signal, resyncSeconds));
  const create = (name: string, spec?: { memory: string }) =>
    client.create(new Website({ metadata: { name }, spec: { image, ...spec } }));
  const conditionsOf = async (name: string) => (await client.get(Website, { name }))?.status?.conditions;
  const deployed = (name: string) => expect.poll(async () => findCondition(await conditionsOf(name), "Deployed"), POLL);
  const replicas = () => expect.poll(async () => (await client.get(Deployment, shop))?.spec.replicas, POLL);

  beforeEach(async () => {
    const source = await connect();
    const { metadata } = await createClient(source).create(new Namespace({ metadata: { generateName: "sites-" } }));
    client = createClient(source, { namespace: metadata.name });
    await client.apply(Website.crd, { fieldManager: "test" });
    stop = new AbortController();
  });

  afterEach(async () => {
    stop.abort();
    await running;
    for (const { metadata } of await client.list(Website)) await client.delete(Website, metadata);
    vi.restoreAllMocks();
  });

  test("a Website gets a Deployment, which follows it", async () => {
    const website = await create("shop");
    start();
    await deployed("shop").toMatchObject({ status: "True", observedGeneration: 1 });
    expect(isOwnedBy((await client.get(Deployment, shop)) ?? {}, website)).toBe(true);
    await replicas().toBe(1);

    await client.patch(Website, shop, { spec: { replicas: 3 } });
    await deployed("shop").toMatchObject({ status: "True", observedGeneration: 2 });
    await replicas().toBe(3);
  });

  test("a Website that cannot run is told why, holds up no other, and recovers", async () => {
    start();
    await create("broken", { memory: "64 MB" });
    await create("shop");
    await deployed("broken").toMatchObject({ status: "False", message: expect.stringMatching(/quantit/) });
    await deployed("shop").toMatchObject({ status: "True" });

    await client.patch(Website, { name: "broken" }, { spec: { memory: "64M" } });
    await deployed("broken").toMatchObject({ status: "True", message: "" });
  });

  test("another's Deployment is not taken over, and the Website gets its own once that is gone", async () => {
    const labels = { app: "other" };
    const template = { metadata: { labels }, spec: { containers: [{ name: "other", image }] } };
    const spec = { selector: { matchLabels: labels }, template };
    const other = await client.create(new Deployment({ metadata: shop, spec }));
    await create("shop");
    start(1);
    await deployed("shop").toMatchObject({ status: "False" });
    expect(await client.get(Deployment, shop)).toEqual(other);

    await client.delete(Deployment, shop);
    await deployed("shop").toMatchObject({ status: "True" });
  });

  test("a Deployment that was changed is mended, and the status is not written again", async () => {
    const applyStatus = vi.spyOn(client, "applyStatus");
    await create("shop");
    start(1);
    await deployed("shop").toMatchObject({ status: "True" });
    await client.patch(Deployment, shop, { spec: { replicas: 9 } });
    await replicas().toBe(1);
    expect(applyStatus).toHaveBeenCalledTimes(1);
  });

  test("a status that could not be written is logged, and written later", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    const fault = new Error("the network is down");
    vi.spyOn(client, "applyStatus").mockRejectedValueOnce(fault);
    await create("shop");
    start(1);
    await deployed("shop").toMatchObject({ status: "True" });
    expect(logged.mock.calls).toEqual([[fault]]);
  });

  test("a Website that is being deleted gets no Deployment", async () => {
    await create("going");
    await client.patch(Website, { name: "going" }, { metadata: { finalizers: ["example.com/hold"] } });
    await client.delete(Website, { name: "going" });
    await create("shop");
    start();
    await deployed("shop").toMatchObject({ status: "True" });
    expect(await client.get(Deployment, { name: "going" })).toBeUndefined();
  });
}
