import {
  addQuantities,
  compareQuantities,
  controllerOf,
  formatQuantity,
  formatSelector,
  isOwnedBy,
  matchesSelector,
  parseSelector,
  setCondition,
  withOwner,
} from "@kubekinds/apimachinery";
import { openCluster } from "@kubekinds/conformance";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";

const cluster = await openCluster();
afterAll(() => cluster.stop());

const NAMESPACE = `helpers-${Date.now()}`;
const CORE = `/api/v1/namespaces/${NAMESPACE}`;
const send = (method, path, body?) => cluster.connection.send(method, path, body);
await send("POST", "/api/v1/namespaces", { metadata: { name: NAMESPACE } });
const runs = { seed: 1, numRuns: 300 };

describe("quantities", () => {
  const quantity = fc
    .tuple(
      fc.integer({ min: 1, max: 3000 }),
      fc.constantFrom("", ".5", ".125"),
      fc.constantFrom("", "k", "M", "G", "Ki", "Mi", "Gi", "e3"),
    )
    .map((parts) => parts.join(""));
  const container = (name, resources) => ({ name, image: "a", resources });
  const createPod = (spec) => send("POST", `${CORE}/pods?dryRun=All`, { metadata: { name: "a" }, spec });

  test("are ordered as a request and its limit are", () =>
    fc.assert(
      fc.asyncProperty(quantity, quantity, async (request, limit) => {
        const { status } = await createPod({
          containers: [container("a", { requests: { memory: request }, limits: { memory: limit } })],
        });
        expect(status).toBe(compareQuantities(request, limit) <= 0 ? 201 : 422);
      }),
      runs,
    ));

  test.skipIf(cluster.version < "1.34")("add up, and are written, as a pod's requests are", () =>
    fc.assert(
      fc.asyncProperty(fc.array(quantity, { minLength: 2, maxLength: 3 }), async (amounts) => {
        const containers = amounts.map((memory, index) => container(`c${index}`, { requests: { memory } }));
        const { body } = await createPod({ containers, resources: { limits: { memory: "1Pi" } } });
        expect(body.spec.resources.requests.memory).toBe(addQuantities(...amounts));
        // The server keeps some texts that are not canonical, such as "1.125", so both sides are formatted.
        expect(formatQuantity(body.spec.containers[0].resources.requests.memory)).toBe(formatQuantity(amounts[0]));
      }),
      runs,
    ),
  );
});

describe("selectors", async () => {
  const labelSets = [{}, { a: "" }, { a: "x" }, { a: "y", in: "x" }, { in: "in" }];
  for (const [index, labels] of labelSets.entries())
    await send("POST", `${CORE}/configmaps`, { metadata: { name: `map-${index}`, labels } });
  const list = (text) => send("GET", `${CORE}/configmaps?labelSelector=${encodeURIComponent(text)}`);
  const requirement = fc.constantFrom(
    "a",
    "!a",
    "a=",
    "a=x",
    "a == y",
    "a!=x",
    "in in (in,x)",
    "a notin (y, x)",
    "a in ()",
    "a in (x,)",
  );
  const wellFormed = fc.array(requirement, { maxLength: 3 }).map((parts) => parts.join(", "));
  const token = fc.constantFrom("a", "x", "in", "notin", " ", " ", "=", "!", ",", "(", ")", "-");
  const mangled = fc
    .tuple(wellFormed, fc.nat(12), token)
    .map(([text, at, extra]) => text.slice(0, at) + extra + text.slice(at));

  test("are read and matched as a list reads and matches them", () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(wellFormed, mangled), async (text) => {
        const { status, body } = await list(text);
        if (status !== 200) return void expect(() => parseSelector(text)).toThrow(SyntaxError);
        const selector = parseSelector(text);
        const matched = labelSets.filter((labels) => matchesSelector(selector, labels));
        expect(body.items.map(({ metadata }) => metadata.labels ?? {})).toEqual(matched);
        expect((await list(formatSelector(selector))).body.items).toEqual(body.items);
      }),
      { ...runs, numRuns: 1000 },
    ));

  test("are printed as a Scale prints them", async () => {
    const selector = parseSelector("z=1,!canary,tier notin (b,a),app");
    const template = { metadata: { labels: { z: "1", app: "a" } }, spec: { containers: [{ name: "a", image: "a" }] } };
    const path = `/apis/apps/v1/namespaces/${NAMESPACE}/replicasets`;
    await send("POST", path, { metadata: { name: "a" }, spec: { selector, template } });
    expect((await send("GET", `${path}/a/scale`)).body.status.selector).toBe(formatSelector(selector));
  });
});

test("a condition is stored as it was set, so setting it again changes nothing", async () => {
  const path = `/apis/policy/v1/namespaces/${NAMESPACE}/poddisruptionbudgets`;
  const { body: budget } = await send("POST", path, { metadata: { name: "a" } });
  const ready = { type: "Ready", status: "True", reason: "Running", message: "" };
  const conditions = setCondition(budget.status.conditions, ready);
  const { body: stored } = await send("PUT", `${path}/a/status`, { ...budget, status: { conditions } });
  expect(stored.status.conditions).toEqual(conditions);
  expect(setCondition(stored.status.conditions, ready)).toBe(stored.status.conditions);
});

test("the server takes one controller, as withOwner does", async () => {
  const create = (metadata) => send("POST", `${CORE}/secrets`, { metadata });
  const [{ body: first }, { body: second }] = [await create({ name: "first" }), await create({ name: "second" })];
  const controlled = withOwner({ name: "dependent" }, first, { controller: true });
  const { body: stored } = await create(withOwner(controlled, second));
  expect([controllerOf(stored)?.uid, isOwnedBy(stored, second)]).toEqual([first.metadata.uid, true]);

  expect(() => withOwner(controlled, second, { controller: true })).toThrow(TypeError);
  const rival = withOwner({}, second, { controller: true }).ownerReferences;
  expect((await create({ name: "torn", ownerReferences: [...controlled.ownerReferences, ...rival] })).status).toBe(422);
});
