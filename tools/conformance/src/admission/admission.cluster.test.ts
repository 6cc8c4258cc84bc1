import { afterAll, expect, test } from "vitest";
import { startCluster } from "../cluster/open.js";
import { exploreAdmission } from "./explore-admission.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());

test.each(["pod-security", "resources"])("explored pods get the server's verdict on %s", async (subject) => {
  const cases = await exploreAdmission(cluster, subject, "regression", 600);
  expect(cases).toHaveLength(600);
  expect(cases.filter(({ server, ours }) => server !== ours).slice(0, 3)).toEqual([]);
  // Agreement means little unless both verdicts are common. A pod that gets a warning is admitted too.
  const refused = cases.filter(({ server }) => server.startsWith("refused")).length;
  expect(Math.min(refused, cases.length - refused)).toBeGreaterThan(100);
});
