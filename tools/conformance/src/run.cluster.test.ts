import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster/open.js";
import { describeVerdicts, flowYaml } from "./compare/report.js";
import { shrink } from "./compare/shrink.js";
import { readManifests } from "./manifests.js";
import { EXAMPLES, runExploration } from "./run.js";
import { loadKinds } from "./schema/kinds.js";

// A server of its own, since objects that other tests store would change the answers, and with them the cases.
const cluster = await startCluster();
afterAll(() => cluster.stop());

test("the server accepts every example, and each kind that it can create has one", async () => {
  const kinds = await loadKinds(cluster, []);
  const examples = (await readManifests([EXAMPLES])).filter((example) =>
    kinds.some(({ apiVersion, kind }) => apiVersion === example.apiVersion && kind === example.kind),
  );
  for (const example of examples) expect((await cluster.dryRun(example)).message).toBe("");
  expect(new Set(examples.map(({ kind }) => kind))).toEqual(new Set(kinds.map(({ kind }) => kind)));
});

test("a seed decides the cases", async () => {
  const run = async () => {
    const { tally, coverage } = await runExploration(cluster, { seed: "twice", cases: 600, groups: ["batch"] });
    return { accepted: tally.accepted, outcomes: tally.outcomes, coverage };
  };
  expect(await run()).toEqual(await run());
});

test("every verdict of a seeded exploration is the server's", async () => {
  const { tally, coverage, judge } = await runExploration(cluster, { seed: "regression", cases: 15_000 });
  const disagreements = [];
  for (const group of tally
    .groups()
    .filter(({ sort }) => /^(falsely refused|missed)$/.test(sort))
    .slice(0, 10)) {
    const small = await shrink(judge, group.smallest, group);
    disagreements.push([group.sort, ...describeVerdicts(small), flowYaml(small.manifest)].join("\n"));
  }
  expect(disagreements).toEqual([]);
  expect(coverage.unreached).toEqual([]);
  expect(tally.outcomes["set apart"] / tally.cases).toBeLessThan(0.03);
  expect(tally.located / tally.caught).toBeGreaterThan(0.98);
  expect(tally.warnedAlike / tally.warned).toBeGreaterThan(0.98);
});
