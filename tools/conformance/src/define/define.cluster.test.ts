import { afterAll, expect, test } from "vitest";
import { startCluster } from "../cluster/open.js";
import { compareDefinitions } from "./compare.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());

test("the server takes the CRDs of generated Zod schemas, and judges values as Zod and the class do", async () => {
  const { counts, faults } = await compareDefinitions(cluster, "regression", 200);
  expect(faults.slice(0, 3)).toEqual([]);
  // Agreement means little unless most schemas get that far, and both verdicts are common.
  expect(counts.get("schemas: the server accepts the CRD")).toBeGreaterThan(160);
  expect(Math.min(counts.get("values, all accept"), counts.get("values, all refuse"))).toBeGreaterThan(1000);
});
