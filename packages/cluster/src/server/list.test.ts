import fc from "fast-check";
import { expect, test } from "vitest";
import { pod } from "../../../../test/support/objects.js";
import { CONFIG_MAPS, PODS, refusal, testCluster } from "../../../../test/support/test-cluster.js";

const placed = (name, labels, nodeName) => ({ ...pod, metadata: { name, labels }, spec: { ...pod.spec, nodeName } });
const objects = [placed("b", { tier: "2" }, "n"), placed("a", { tier: "1" }), placed("c", {})];

test.each([
  ["", ["a", "b", "c"]],
  ["labelSelector=tier", ["a", "b"]],
  ["labelSelector=tier notin (1)", ["b", "c"]],
  ["labelSelector=tier>1", ["b"]],
  ["fieldSelector=spec.nodeName=", ["a", "c"]],
  ["fieldSelector=metadata.name!=a,status.phase==Pending", ["b", "c"]],
  ["fieldSelector=metadata.name=c", ["c"]],
])("the query %j lists %j", async (query, expected) => {
  expect(await (await testCluster({ objects })).names(`${PODS}?${query}`)).toEqual(expected);
});

test.each([
  ["labelSelector=a in b", "400 BadRequest"],
  ["fieldSelector=spec.priority=1", "400 BadRequest"],
  ["fieldSelector=constructor=1", "400 BadRequest"],
  ["fieldSelector=nothing", "400 BadRequest"],
  ["continue=%25", "400 BadRequest"],
  ["limit=many", "400 BadRequest"],
  ["resourceVersion=999", "504 Timeout"],
  ["resourceVersionMatch=Exact", "422 Invalid resourceVersionMatch"],
])("the query %j gives %s", async (query, expected) => {
  expect(refusal(await (await testCluster()).get(`${PODS}?${query}`))).toBe(expected);
});

test("the pages of a list, and a list at its version, show the cluster as it was", async () => {
  const step = fc.tuple(fc.constantFrom("create", "change", "delete", "list"), fc.constantFrom(..."abcdefgh"));
  const property = fc.asyncProperty(
    fc.array(step),
    fc.array(step),
    fc.integer({ min: 1, max: 3 }),
    async (before, between, limit) => {
      const { get, post, patch, remove } = await testCluster();
      const play = ([verb, name]) => {
        if (verb === "create") return post(CONFIG_MAPS, { metadata: { name } });
        if (verb === "change") return patch(`${CONFIG_MAPS}/${name}`, { data: { a: String(between.length) } });
        return verb === "delete" ? remove(`${CONFIG_MAPS}/${name}`) : get(`${CONFIG_MAPS}?limit=1`);
      };
      for (const each of before) await play(each);
      const whole = await get(CONFIG_MAPS);
      const items = [];
      for (let token = ""; token !== undefined; ) {
        const page = await get(`${CONFIG_MAPS}?limit=${limit}&continue=${token}`);
        items.push(...page.items);
        token = page.metadata.continue;
        for (const each of between.splice(0, 3)) await play(each);
      }
      expect(items).toEqual(whole.items);
      const exact = `${CONFIG_MAPS}?resourceVersionMatch=Exact&resourceVersion=${whole.metadata.resourceVersion}`;
      expect(await get(exact)).toEqual(whole);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
