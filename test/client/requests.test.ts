import { createClient } from "@kubekinds/client";
import { ConfigMap } from "@kubekinds/core-v1";
import { KubeConfig } from "@kubernetes/client-node";
import { createCluster } from "kubekinds/cluster";
import { afterEach, expect, test, vi } from "vitest";
import { drop, item, json, mockServer, page, refuse, status, until } from "./mock-server.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const web = { name: "web" };
const settings = new ConfigMap({ metadata: web });
const found = json(200, item("web"));
const after = (seconds, code = 429) => refuse(code, "Busy", { "retry-after": seconds });

test.each([
  ["a 429", [after(0), after(0), found], 3, undefined],
  ["a 503", [after(0, 503), found], 2, undefined],
  ["a date that has passed", [after(new Date(0).toUTCString()), found], 2, undefined],
  ["a 429 that never ends", Array(20).fill(after(0)), 11, 429],
  ["a wait of an hour", [after(3600)], 1, 429],
  ["a 429 that asks for no retry", [refuse(429, "Busy")], 1, 429],
  ["a timeout, after which the write may have happened", [after(0, 504)], 1, 504],
])("retries after %s", async (_, script, count, code) => {
  const { client, requests } = await mockServer(script);
  expect((await client.create(settings).catch((error) => error)).code).toBe(code);
  expect(requests.map(({ body }) => body)).toEqual(Array(count).fill(JSON.stringify(settings)));
});

test("a test cluster's 429 is retried no sooner than it asks, and an abort ends the wait", async () => {
  const cluster = await createCluster();
  const busy = { status: 429, body: status(429, "Busy", { retryAfterSeconds: 7 }), warnings: [] };
  const request = vi.spyOn(cluster, "request").mockResolvedValueOnce(busy);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const created = createClient(cluster).create(settings);
  await vi.advanceTimersByTimeAsync(6999);
  expect(request).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(await created).toBeInstanceOf(ConfigMap);

  request.mockResolvedValue(busy);
  const stop = new AbortController();
  const listed = createClient(cluster).list(ConfigMap, { signal: stop.signal });
  await until(() => vi.getTimerCount() === 1);
  stop.abort();
  await expect(listed).rejects.toBe(stop.signal.reason);
  expect(vi.getTimerCount()).toBe(0);
});

test("a list starts again, in one piece, when its pages expire", async () => {
  const script = [page("1", [item("a")], "x&y"), refuse(410, "Expired"), page("2", [item("b")])];
  const { client, requests } = await mockServer(script);
  expect(await client.list(ConfigMap)).toEqual([{ apiVersion: "v1", kind: "ConfigMap", ...item("b") }]);
  expect(requests.map(({ query }) => query)).toEqual([{ limit: "500" }, { limit: "500", continue: "x&y" }, {}]);
});

test.each([
  ["a proxy's page", 502, "<h1>Bad\x1b\ngateway", { code: 502, message: expect.stringContaining("Bad gateway") }],
  ["a refusal that is no Status", 401, "", { code: 401, reason: "Unauthorized" }],
  ["a 404 that is not about the object", 404, "no route", { code: 404 }],
  ["a redirect", 302, "", { code: 302 }],
  ["a success that is no object", 200, "<h1>Log in", { message: expect.stringContaining("not an object in JSON") }],
])("%s is an error", async (_, code, body, error) => {
  const { client } = await mockServer([(response) => response.writeHead(code).end(body)]);
  await expect(client.get(ConfigMap, web)).rejects.toMatchObject(error);
});

test("a read is repeated when its reused connection drops, and a write is not", async () => {
  const { client, requests } = await mockServer([found, drop, found, drop]);
  await client.get(ConfigMap, web);
  await client.get(ConfigMap, web);
  const error = { message: expect.stringContaining('cannot create ConfigMap "web"'), cause: { code: "ECONNRESET" } };
  await expect(client.create(settings)).rejects.toMatchObject(error);
  expect(requests.map(({ method }) => method)).toEqual(["GET", "GET", "GET", "POST"]);
});

test("an abort closes the connection of its own request, and no other", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const abortFirst = (response) => {
    first.abort();
    found(response);
  };
  const { client, requests, sockets } = await mockServer([found, abortFirst, () => second.abort()]);
  await client.get(ConfigMap, { ...web, signal: first.signal });
  await client.create(settings);
  await expect(client.get(ConfigMap, { ...web, signal: second.signal })).rejects.toMatchObject({ name: "AbortError" });
  await until(() => sockets.size === 0);
  expect(requests).toHaveLength(3);
});

test("by default each warning is printed once", async () => {
  const warned = json(200, item("web"), { warning: ['299 - "a, \\"b\\""', '299 - "c"', '110 cache "stale"'] });
  const client = createClient((await mockServer([warned, warned])).config);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await client.get(ConfigMap, web);
  await client.get(ConfigMap, web);
  const start = 'Warning: get ConfigMap "web" in "default": ';
  expect(warn.mock.calls).toEqual([[`${start}a, "b"`], [`${start}c`]]);
});

test("a source that is no cluster is refused", async () => {
  for (const source of [undefined, {}, createCluster()]) expect(() => createClient(source)).toThrow("awaited");
  await expect(createClient(new KubeConfig()).list(ConfigMap)).rejects.toThrow("no current cluster");
});
