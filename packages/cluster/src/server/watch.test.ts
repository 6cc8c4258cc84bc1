import { expect, onTestFinished, test, vi } from "vitest";
import { CONFIG_MAPS, PODS, refusal, testCluster } from "../../../../test/support/test-cluster.js";
import { MAX_CHANGES } from "./history.js";

async function take(events, count) {
  const taken = [];
  for await (const { type, object } of events) {
    if (taken.push([type, object.metadata.name ?? object.code].filter(Boolean).join(" ")) === count) break;
  }
  return taken;
}

test("a watch starts with what is there, and follows objects into and out of its selector", async () => {
  const { cluster, post, patch, remove } = await testCluster();
  await post(CONFIG_MAPS, { metadata: { name: "a", labels: { on: "1" } } });
  const { events } = await cluster.request("GET", `${CONFIG_MAPS}?watch=true&labelSelector=on`);
  await post(CONFIG_MAPS, { metadata: { name: "b" } });
  await patch(`${CONFIG_MAPS}/b`, { metadata: { labels: { on: "1" } } });
  await patch(`${CONFIG_MAPS}/b`, { data: { x: "y" } });
  await patch(`${CONFIG_MAPS}/a`, { metadata: { labels: null } });
  const taken = take(events, 5);
  await remove(`${CONFIG_MAPS}/b`);
  expect(await taken).toEqual(["ADDED a", "ADDED b", "MODIFIED b", "DELETED a", "DELETED b"]);
});

test("a watch from a version has only what came after", async () => {
  const { cluster, post } = await testCluster();
  const { resourceVersion } = (await post(CONFIG_MAPS, { metadata: { name: "a" } })).metadata;
  await post(CONFIG_MAPS, { metadata: { name: "b" } });
  const { events } = await cluster.request("GET", `${CONFIG_MAPS}?watch=1&resourceVersion=${resourceVersion}`);
  expect(await take(events, 1)).toEqual(["ADDED b"]);
});

test("a bookmark ends the initial events, and comes each minute and before the timeout", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { cluster, post } = await testCluster();
  await post(CONFIG_MAPS, { metadata: { name: "a" } });
  const query = "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&timeoutSeconds=90";
  const taken = take((await cluster.request("GET", `${CONFIG_MAPS}?watch=true&${query}`)).events, Infinity);
  await vi.advanceTimersByTimeAsync(91_000);
  expect(await taken).toEqual(["ADDED a", "BOOKMARK", "BOOKMARK", "BOOKMARK"]);
});

test("a watch that waits ends with its signal, or when its iterator is closed", async () => {
  const { cluster } = await testCluster();
  const controller = new AbortController();
  const { events: first } = await cluster.request("GET", `${PODS}?watch=true`, { signal: controller.signal });
  const { events: second } = await cluster.request("GET", `${PODS}?watch=true`);
  const waiting = [first.next(), second.next()];
  controller.abort();
  await second.return();
  expect((await Promise.all(waiting)).map(({ done }) => done)).toEqual([true, true]);
});

test("a reader that the history has left behind gets a 410, unless its kind has not changed", async () => {
  const { cluster, get, post, patch } = await testCluster();
  for (const name of ["a", "b"]) await post(CONFIG_MAPS, { metadata: { name } });
  const { resourceVersion, continue: token } = (await get(`${CONFIG_MAPS}?limit=1`)).metadata;
  const from = async (path) =>
    (await cluster.request("GET", `${path}?watch=1&resourceVersion=${resourceVersion}`)).events;
  const stalled = await from(CONFIG_MAPS);
  for (let count = 0; count <= MAX_CHANGES; count++) await patch(`${CONFIG_MAPS}/a`, { data: { count: `${count}` } });
  await post("/api/v1/namespaces/default/secrets", { metadata: { name: "s" } });
  expect(await take(stalled, Infinity)).toEqual(["ERROR 410"]);
  expect(refusal(await get(`${CONFIG_MAPS}?limit=1&continue=${token}`))).toBe("410 Expired");
  expect(await take(await from("/api/v1/secrets"), 1)).toEqual(["ADDED s"]);
});
