// A real server gives each row with its object, and we make the row again from that object.
import { fileURLToPath } from "node:url";
import { readExamples, readManifests, startCluster } from "@kubekinds/conformance";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createCluster } from "../../../dist/cluster.js";
import { clientOf, TABLE, widget, widgetCrd } from "../../../test/served.js";
import { tableOf } from "./table.js";

// A server of its own, since a default StorageClass would change the verdicts of other tests.
const cluster = await startCluster();
const real = clientOf(cluster.kubeconfig);
const NAMESPACE = "tables";
const MERGE = { "content-type": "application/merge-patch+json" };
const POD = `/api/v1/namespaces/${NAMESPACE}/pods/a`;

const PATHS = [
  ...String.raw`.spec .spec.text .spec.list[1] .spec.list[-1] .spec.list[9] .spec.list[*] .spec.list[1:] .spec.list[1:9] .spec.list[2,0]
    .spec.items[*].n .spec.items[?(@.n>1)].k .spec.items[?(@.k=="b")].n .spec.items[?(@.k!='a')].on .spec.items[?(@.on)].k
    .spec.items[?(@.on==true)].k .spec.items[?(@.k=="none")] .spec.map.a\.b .spec.map['a\.b'] .spec.map['a.b'] .spec.map.* ..deep
    .spec.float .spec.time .spec.none .spec.missing .spec.list .spec.text.more .spec.items[0]['k']`.split(/\s+/),
  '.spec.items[?(@.k == "b")].k',
];
const TYPES = ["string", "integer", "number", "boolean", "date"];
const columns = PATHS.flatMap((jsonPath) =>
  TYPES.map((type) => ({ name: `${type} ${jsonPath}`, type, jsonPath, priority: 1 })),
);
const crd = widgetCrd({
  additionalPrinterColumns: [...columns, { name: "Bad", type: "string", jsonPath: ".a[" }, columns[0]],
});
crd.spec.versions.push({ ...crd.spec.versions[0], name: "v2", storage: false, additionalPrinterColumns: undefined });

const server = (await createCluster({ kubernetesVersion: cluster.version, objects: [crd] }))["~server"];
await server.kinds.loadGroup();
const collectionOf = ({ group, apiVersion, namespaced, plural }) =>
  `/${group ? "apis" : "api"}/${apiVersion}${namespaced ? `/namespaces/${NAMESPACE}` : ""}/${plural}`;

async function store(object) {
  const collection = collectionOf(server.resources.of(object));
  const path = `${collection}/${object.metadata.name}`;
  const replies = [await real.send("POST", collection, { body: object })];
  if (object.status)
    replies.push(await real.send("PATCH", `${path}/status`, { ...MERGE, body: { status: object.status } }));
  for (const { status, text } of replies) expect(status, text).toBeLessThan(300);
}

/** Returns the number of rows. Two clocks never agree on an age of seconds or minutes. */
async function compare(resource, method, path, options = {}, subresource = "") {
  const url = `${path}?includeObject=Object${method === "GET" ? "" : "&dryRun=All"}`;
  const { body: table } = await real.send(method, url, { accept: TABLE, ...options });
  if (table.kind !== "Table") return 0;
  const { columnDefinitions, rowOf } = tableOf({ server, resource, subresource });
  const headings = (definitions) => definitions.map(({ description: _, ...rest }) => rest);
  expect.soft(headings(columnDefinitions), path).toEqual(headings(table.columnDefinitions));
  const shown = ({ cells, conditions }) => ({
    cells: columnDefinitions.map(({ name }, index) => [
      name,
      /^(Age|TimeAdded)$/.test(name) ? cells[index].replace(/^(\d+[hms])+$/, "recent") : cells[index],
    ]),
    conditions: conditions?.map(({ message: _, ...rest }) => rest),
  });
  for (const row of table.rows ?? []) {
    // There the server prints a dump of Go's struct, and we the selector.
    if (!row.object.spec?.paramRef?.selector)
      expect.soft(shown(rowOf(row.object)), JSON.stringify(row.object.status ?? path)).toEqual(shown(row));
  }
  return table.rows?.length ?? 0;
}

beforeAll(() => real.send("POST", "/api/v1/namespaces", { body: { metadata: { name: NAMESPACE } } }));
afterAll(() => cluster.stop());

test("every built-in kind has the server's columns and cells, in each version", async () => {
  const cases = await readManifests([fileURLToPath(new URL("../../../test/table-cases.yaml", import.meta.url))]);
  for (const object of cases) await store(object);
  const examples = await readExamples();
  const rows = {};
  for (const resource of server.resources.all()) {
    if (resource.strategy.custom || !(await cluster.route(resource.apiVersion, resource.kind))) continue;
    const path = collectionOf(resource);
    rows[resource.kind] = (rows[resource.kind] ?? 0) + (await compare(resource, "GET", path));
    for (const example of examples.filter(
      ({ kind, apiVersion }) => kind === resource.kind && apiVersion === resource.apiVersion,
    ))
      rows[resource.kind] += await compare(resource, "POST", path, {
        body: { ...example, metadata: { ...example.metadata, namespace: undefined } },
      });
  }
  expect(Object.keys(rows).filter((kind) => rows[kind] === 0)).toEqual([]);
});

test("a Scale has its own columns", async () => {
  const template = { metadata: { labels: { a: "b" } }, spec: { containers: [{ name: "a", image: "a" }] } };
  const set = { apiVersion: "v1", kind: "ReplicationController", metadata: { name: "a" }, spec: { template } };
  await store(set);
  const resource = server.resources.of(set);
  const path = `${collectionOf(resource)}/a/scale`;
  const { columnDefinitions, rows } = await real.get(path, { accept: TABLE });
  const ours = tableOf({ server, resource, subresource: "scale" });
  expect(ours.columnDefinitions.map(({ name }) => name)).toEqual(columnDefinitions.map(({ name }) => name));
  expect(ours.rowOf(await real.get(path)).cells.slice(0, 3)).toEqual(rows[0].cells.slice(0, 3));
});

test("a Pod's row agrees, whatever its containers do", async () => {
  const container = (name) => ({ name, image: name });
  const initContainers = [container("first"), { ...container("sidecar"), restartPolicy: "Always" }, container("last")];
  const spec = {
    initContainers,
    containers: [container("a"), container("b")],
    readinessGates: [{ conditionType: "Ready" }],
  };
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "a", finalizers: ["example.com/kept"] }, spec };
  await store(pod);
  const oneOf = fc.constantFrom;
  const ended = (reason, exitCode, signal) => ({
    terminated: { reason, exitCode, signal, finishedAt: `200${exitCode}-01-01T00:00:00Z` },
  });
  const waiting = ["", "PodInitializing", "CrashLoopBackOff"].map((reason) => ({ waiting: { reason } }));
  const states = [
    {},
    { running: {} },
    { running: {} },
    ended("Completed", 0),
    ended("Completed", 0),
    ended("Error", 1),
    ended("", 2),
    ended("", 3, 9),
    ...waiting,
  ];
  const statuses = (names) =>
    fc.tuple(
      ...names.map(({ name }) =>
        fc.record({
          name: oneOf(name),
          ready: fc.boolean(),
          started: fc.boolean(),
          restartCount: fc.nat(2),
          state: oneOf(...states),
          lastState: oneOf(...states),
        }),
      ),
    );
  const condition = (type, reason) =>
    fc.record({ type: oneOf(type), status: oneOf("True", "False"), reason: oneOf(reason, "") });
  const status = fc.record(
    {
      phase: oneOf("Pending", "Running", "Succeeded", "Failed"),
      reason: oneOf("Evicted", "NodeLost"),
      conditions: fc.tuple(
        condition("Initialized", ""),
        condition("Ready", ""),
        condition("PodScheduled", "SchedulingGated"),
      ),
      initContainerStatuses: statuses(initContainers),
      containerStatuses: statuses(spec.containers),
    },
    { requiredKeys: [], noNullPrototype: true },
  );
  let rows = 0;
  for (const [index, each] of fc.sample(status, { seed: 1, numRuns: 600 }).entries()) {
    if (index === 550) await real.send("DELETE", POD);
    rows += await compare(server.resources.of(pod), "PATCH", `${POD}/status`, { ...MERGE, body: { status: each } });
  }
  expect(rows).toBeGreaterThan(500);
});

test("a CRD's columns agree, in every type and form of path", async () => {
  await cluster.installCrds([crd]);
  const items = [
    { k: "a", n: 1 },
    { k: "b", n: 2, on: true, more: { deep: "found" } },
  ];
  const spec = {
    float: 2.5,
    items,
    list: [7, 8, 9],
    map: { "a.b": "c" },
    none: null,
    text: "a",
    time: "2001-01-01T00:00:00Z",
  };
  for (const apiVersion of ["served.example.com/v1", "served.example.com/v2"]) {
    const body = widget("a", { apiVersion, spec });
    expect(await compare(server.resources.of(body), "POST", collectionOf(server.resources.of(body)), { body })).toBe(1);
  }
});
