import { afterAll, expect, test } from "vitest";
import { startCluster } from "../cluster/open.js";
import { MODES } from "../compare/judge.js";
import { unknownDisagreements } from "../compare/known-disagreements.js";
import { describeFigures } from "../compare/report.js";
import { runExploration } from "../run.js";

const cluster = await startCluster({ forUpdates: true });
afterAll(() => cluster.stop());

const CASES = 3000;

test("a seeded exploration of updates finds only the known disagreements", async () => {
  const { tally, coverage } = await runExploration(cluster, { seed: "regression", cases: CASES, modes: MODES });
  console.log(describeFigures(tally, coverage).join("\n"));

  expect(tally.cases).toBe(CASES);
  expect(unknownDisagreements(tally)).toEqual([]);
  expect(tally.groups().flatMap(({ type, cause }) => (type === "stored form" ? cause : []))).toEqual([]);
  // These keep the run from passing on cases that are few, or all of one mode or verdict.
  for (const mode of MODES) expect(tally.modes.get(mode).compared).toBeGreaterThan(CASES / 4);
  expect(tally.storedForms.compared).toBeGreaterThan(CASES / 6);
  expect(Math.min(tally.accepted, tally.caught)).toBeGreaterThan(CASES / 4);
  expect(tally.outcomes["set apart"]).toBeLessThan(CASES / 50);
});
