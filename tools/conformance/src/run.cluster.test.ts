import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster/open.js";
import { unknownDisagreements } from "./compare/known-disagreements.js";
import { describeFigures } from "./compare/report.js";
import { inEveryVersion, readExamples } from "./manifests.js";
import { runExploration } from "./run.js";
import { loadKinds } from "./schema/kinds.js";

// A server of its own, since objects that other tests store would change the answers, and with them the cases.
const cluster = await startCluster();
afterAll(() => cluster.stop());

const kinds = await loadKinds(cluster, []);
const examples = await readExamples();

test("the server accepts every example of a kind and version that it has", async () => {
  for (const example of examples) {
    if (!kinds.some(({ apiVersion, kind }) => apiVersion === example.apiVersion && kind === example.kind)) continue;
    expect.soft((await cluster.dryRun(example)).message).toBe("");
  }
});

test("each version of each kind that the server can create has an example", async () => {
  const lacking = new Set(kinds);
  for (const { kind, manifest } of inEveryVersion(examples, kinds))
    if ((await cluster.dryRun(kind.root.prune(manifest))).verdict === "accept") lacking.delete(kind);
  expect([...lacking].map(({ apiVersion, kind }) => `${apiVersion} ${kind}`)).toEqual([]);
});

test("a seed decides the cases", async () => {
  const run = async () => {
    const { tally, coverage } = await runExploration(cluster, { seed: "twice", cases: 600, groups: ["batch"] });
    return { accepted: tally.accepted, outcomes: tally.outcomes, coverage };
  };
  expect(await run()).toEqual(await run());
});

test("a seeded exploration of every built-in kind finds only the known disagreements", async () => {
  const { tally, coverage } = await runExploration(cluster, { seed: "regression", cases: 15_000 });
  const { "set apart": setApart } = tally.outcomes;
  console.log(describeFigures(tally, coverage).join("\n"));

  expect(tally.cases).toBe(15_000);
  expect(unknownDisagreements(tally)).toEqual([]);
  expect.soft(tally.located / tally.caught).toBeGreaterThanOrEqual(0.98);
  expect.soft(tally.warnedAlike / tally.warned).toBeGreaterThanOrEqual(0.98);
  // These keep the figures above from being met by cases that are few, shallow or all of one verdict.
  expect(setApart / tally.cases).toBeLessThan(0.015);
  expect(tally.accepted / tally.cases).toBeGreaterThan(0.25);
  expect(tally.caught / tally.cases).toBeGreaterThan(0.25);
  expect(coverage.unreached.length / coverage.fields, coverage.unreached.join("\n")).toBeLessThan(0.01);
});
