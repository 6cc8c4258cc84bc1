import { getEventListeners, once } from "node:events";
import { ConfigMap } from "@kubekinds/core-v1";
import { afterEach, expect, test, vi } from "vitest";
import { drop, item, json, mockServer, page, refuse, status, until } from "./mock-server.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const line = ([type, object]) => `${JSON.stringify({ type, object })}\n`;
/** Sends the events and stays open, unless `then` does something about that. */
const stream = (events, then?) => (response) => response.write(events.map(line).join(""), () => then?.(response));
const end = (response) => response.end();
const forbidden = refuse(403, "Forbidden");
const places = (requests) => requests.map(({ query }) => (query.watch ? query.resourceVersion : "list"));
const fakeClock = () => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });

/** The events up to the 403 that ends each script. */
async function eventsOf(client) {
  const seen = [];
  const reading = async () => {
    for await (const { type, object } of client.watch(ConfigMap)) {
      seen.push(`${type} ${object.metadata.uid}@${object.metadata.resourceVersion}`);
      // What the reader does to an object must not come back to it.
      object.metadata.uid = "changed";
    }
  };
  await expect(reading()).rejects.toMatchObject({ code: 403, message: "cannot watch configmaps: Forbidden" });
  return seen;
}

test("a watch resumes from its last event or bookmark, after an end, a drop or a failure", async () => {
  const half = line(["ADDED", item("c", "9")]).slice(0, 20);
  const { client, requests, warnings } = await mockServer([
    page("5", [item("a")]),
    stream([["ADDED", item("b", "6")]], end),
    stream([["BOOKMARK", { metadata: { resourceVersion: "8" } }]], (response) =>
      response.write(half, () => drop(response)),
    ),
    refuse(500, "InternalError"),
    stream([
      ["ADDED", item("c", "9")],
      ["ERROR", status(429, "Busy")],
    ]),
    forbidden,
  ]);
  expect(await eventsOf(client)).toEqual(["ADDED a@1", "ADDED b@6", "ADDED c@9"]);
  expect(places(requests)).toEqual(["list", "5", "6", "8", "8", "9"]);
  expect(requests[1].query.allowWatchBookmarks).toBe("true");
  expect(warnings).toEqual(Array(3).fill(expect.stringMatching(/^cannot watch configmaps: .*trying again$/)));
});

const tooLarge = status(504, "Timeout", { causes: [{ reason: "ResourceVersionTooLarge" }] });

test.each([
  ["a 410 in the stream", stream([["ERROR", status(410, "Expired")]])],
  ["a 410 in place of it", refuse(410, "Gone")],
  ["a resourceVersion from the future", json(504, tooLarge)],
])("after %s, a new list gives just what has changed", async (_, expiry) => {
  const { client, requests, warnings } = await mockServer([
    page(
      "1",
      ["same", "changed", "gone", "reborn", "told"].map((name) => item(name)),
    ),
    stream(
      [
        ["MODIFIED", item("gone", "2")],
        ["DELETED", item("told", "3")],
      ],
      end,
    ),
    expiry,
    page("9", [item("changed", "4"), item("new", "5")], "next"),
    page("9", [item("reborn", "6", "again"), item("same")]),
    forbidden,
  ]);
  expect((await eventsOf(client)).slice(7)).toEqual([
    "DELETED gone@2",
    "DELETED reborn@1",
    "MODIFIED changed@4",
    "ADDED new@5",
    "ADDED again@6",
  ]);
  expect([places(requests), warnings]).toEqual([["list", "1", "3", "list", "list", "9"], []]);
});

test("a character may be split between two packets", async () => {
  const bytes = Buffer.from(line(["ADDED", item("é", "2")]));
  const cut = bytes.indexOf("é") + 1;
  const split = (response) => response.write(bytes.subarray(0, cut), () => response.end(bytes.subarray(cut)));
  expect(await eventsOf((await mockServer([page("1", []), split, forbidden])).client)).toEqual(["ADDED é@2"]);
});

test("a silent connection is given up, but a slow reader's is not", async () => {
  fakeClock();
  const script = [page("1", []), stream([["ADDED", item("a", "2")]]), stream([["ADDED", item("b", "3")]])];
  const { client, requests, warnings } = await mockServer(script);
  const events = client.watch(ConfigMap);
  await events.next();
  await vi.advanceTimersByTimeAsync(3_600_000);
  const next = events.next();
  await vi.advanceTimersByTimeAsync(Number(requests[1].query.timeoutSeconds) * 1000);
  expect([requests[1].socket.destroyed, warnings]).toEqual([false, []]);
  await vi.advanceTimersByTimeAsync(15_000);
  await until(() => warnings.length > 0);
  await vi.advanceTimersByTimeAsync(100);
  expect((await next).value.object.metadata.name).toBe("b");
  expect([places(requests), warnings]).toEqual([["list", "1", "2"], [expect.stringContaining("has sent nothing")]]);
  await events.return();
});

test("the pauses double up to a limit, heed Retry-After, and start over after an event", async () => {
  vi.spyOn(Math, "random").mockReturnValue(0);
  fakeClock();
  const failed = refuse(500, "InternalError");
  const progress = stream([
    ["ADDED", item("a", "2")],
    ["ERROR", status(500, "InternalError")],
  ]);
  const script = [...Array(10).fill(failed), refuse(429, "Busy", { "retry-after": 120 }), page("1", []), progress];
  const { client, warnings } = await mockServer([...script, forbidden]);
  const seen = eventsOf(client);
  const pauses = [];
  while (pauses.length < 12) {
    await until(() => warnings.length > pauses.length);
    const start = performance.now();
    await vi.advanceTimersToNextTimerAsync();
    pauses.push(performance.now() - start);
  }
  expect(pauses).toEqual([100, 200, 400, 800, 1600, 3200, 6400, 12_800, 25_600, 30_000, 120_000, 100]);
  expect(await seen).toEqual(["ADDED a@2"]);
});

test("a watch waits for a server that is not up yet", async () => {
  const { client, server, port, warnings } = await mockServer([page("1", [item("a")]), forbidden]);
  await once(server.close(), "close");
  const seen = eventsOf(client);
  await until(() => warnings.length > 0);
  server.listen(port, "127.0.0.1");
  expect([await seen, warnings[0]]).toEqual([["ADDED a@1"], expect.stringContaining("ECONNREFUSED")]);
});

const ENDINGS = { abort: (_, stop) => stop.abort(), return: (events) => events.return() };
const MOMENTS = {
  "it waits for the list": [[], 1],
  "it waits for an event": [[page("1", []), stream([])], 2],
  "it pauses": [[refuse(429, "Busy", { "retry-after": 120, connection: "close" })], 1],
};

test.each(Object.keys(ENDINGS).flatMap((ending) => Object.keys(MOMENTS).map((moment) => [ending, moment])))(
  "%s leaves nothing behind while %s",
  async (ending, moment) => {
    fakeClock();
    const [script, count] = MOMENTS[moment];
    const { client, requests, sockets, warnings } = await mockServer(script);
    const stop = new AbortController();
    const events = client.watch(ConfigMap, { signal: stop.signal });
    const next = events.next();
    await until(() => requests.length === count && (moment !== "it pauses" || warnings.length > 0));
    await ENDINGS[ending](events, stop);
    expect(await next).toEqual({ done: true, value: undefined });
    await until(() => sockets.size === 0);
    expect([vi.getTimerCount(), getEventListeners(stop.signal, "abort"), requests.length]).toEqual([0, [], count]);
  },
);

test("to leave the loop closes the connection", async () => {
  const { client, sockets, requests } = await mockServer([page("1", []), stream([["ADDED", item("a", "2")]])]);
  for await (const _ of client.watch(ConfigMap)) break;
  await until(() => sockets.size === 0);
  expect(requests).toHaveLength(2);
});
