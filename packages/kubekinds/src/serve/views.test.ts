import { loadYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { CONFIG_MAPS, eventsOf, served, TABLE } from "../../test/served.js";
import { ADDONS } from "./addons.js";

const configMap = (name, data = { a: "1" }) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, data });
const as = (kind) => TABLE.replace("Table", kind);
const ONE = `${CONFIG_MAPS}/a`;

test.each([
  [ONE, "application/vnd.kubernetes.protobuf, */*", "ConfigMap"],
  [ONE, `*/*, ${TABLE}`, "Table"],
  [ONE, `${TABLE};q=0.5, application/json`, "ConfigMap"],
  [ONE, `${as("Other")},application/json`, "ConfigMap"],
  [ONE, as("PartialObjectMetadata"), "PartialObjectMetadata"],
  [CONFIG_MAPS, as("PartialObjectMetadataList"), "PartialObjectMetadataList"],
  [ONE, as("PartialObjectMetadataList"), 406],
  [CONFIG_MAPS, as("PartialObjectMetadata"), 406],
  [ONE, "application/vnd.kubernetes.protobuf", 406],
  [ONE, TABLE.replace("v1", "v2"), 406],
  [`${CONFIG_MAPS}?watch=1`, "application/yaml", 406],
  [`${ONE}?includeObject=All`, TABLE, 400],
  [`${CONFIG_MAPS}/b`, TABLE, 404],
])("%s as %s gives %s", async (path, accept, expected) => {
  const { code, kind } = await (await served({ objects: [configMap("a")] })).get(path, { accept });
  expect(code ?? kind).toBe(expected);
});

test("YAML says what JSON does", async () => {
  const { send, get } = await served({ objects: [configMap("a", { on: "no" })] });
  expect(loadYaml((await send("GET", ONE, { accept: "application/yaml" })).text)).toEqual([await get(ONE)]);
});

test("a row has as much of its object as is asked for, and its age by the cluster's clock", async () => {
  let time = Date.UTC(2020, 0);
  const { get } = await served({ objects: [configMap("a")], now: () => new Date(time) });
  time += 200_000;
  const row = async (include) => (await get(`${CONFIG_MAPS}?includeObject=${include}`, { accept: TABLE })).rows[0];
  const object = await get(ONE);
  expect(await row("Object")).toEqual({ cells: ["a", 1, "3m20s"], object });
  expect((await row("")).object).toEqual({
    kind: "PartialObjectMetadata",
    apiVersion: "meta.k8s.io/v1",
    metadata: object.metadata,
  });
  expect((await row("None")).object).toBe(null);
});

test("a watch answers before its first event, and has headings only once", async () => {
  const { open, cluster } = await served();
  const events = eventsOf(await open("GET", `${CONFIG_MAPS}?watch=true&timeoutSeconds=600`, { accept: TABLE }));
  for (const name of ["a", "b"]) await cluster.request("POST", CONFIG_MAPS, { body: configMap(name) });
  const [first, second] = [(await events.next()).value, (await events.next()).value];
  expect(first).toMatchObject({
    type: "ADDED",
    object: { columnDefinitions: { length: 3 }, rows: [{ cells: { 0: "a" } }] },
  });
  expect(second.object).toMatchObject({ columnDefinitions: null, rows: [{ cells: { 0: "b" } }] });
  await events.return();
});

test("the bookmark of any kind can be a row", async () => {
  const { open, cluster } = await served({}, { addons: ADDONS });
  const query =
    "watch=1&sendInitialEvents=true&allowWatchBookmarks=true&resourceVersionMatch=NotOlderThan&includeObject=None";
  for (const { group, apiVersion, plural } of cluster["~server"].resources.all()) {
    const path = `/${group ? "apis" : "api"}/${apiVersion}/${plural}?${query}&labelSelector=none`;
    const events = eventsOf(await open("GET", path, { accept: TABLE }));
    const { type, object } = (await events.next()).value;
    expect([type, object.rows[0].object.metadata.annotations], path).toEqual([
      "BOOKMARK",
      { "k8s.io/initial-events-end": "true" },
    ]);
    await events.return();
  }
});

test("a watcher that does not read holds up nothing, is not buffered for, and later gets a 410", async () => {
  const { open, cluster } = await served({ objects: [configMap("a")] });
  const response = await open("GET", `${CONFIG_MAPS}?watch=true`);
  const WRITES = 130;
  for (let index = 0; index < WRITES; index++) {
    await cluster.request("PUT", ONE, { body: configMap("a", { a: `${index}`.padEnd(1_000_000, "-") }) });
    await new Promise(setImmediate);
  }
  const seen = [];
  for await (const { type, object } of eventsOf(response)) seen.push(object.code ?? type);
  expect(seen.at(-1)).toBe(410);
  expect(seen.length).toBeLessThan(WRITES / 2);
});
