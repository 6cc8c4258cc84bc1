import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster/open.js";
import { describeFigures, describeVerdicts, flowYaml } from "./compare/report.js";
import { inEveryVersion, readExamples } from "./examples.js";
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

test("a seeded exploration of every built-in kind agrees with the server", async () => {
  const { tally, coverage } = await runExploration(cluster, { seed: "regression", cases: 15_000 });
  const { agreed, "falsely refused": falselyRefused, "set apart": setApart } = tally.outcomes;
  const gravest = tally
    .groups()
    .slice(0, 5)
    .flatMap(({ type, smallest }) => [type, ...describeVerdicts(smallest), flowYaml(smallest.manifest)]);
  const figures = describeFigures(tally, coverage);
  console.log(figures.join("\n"));
  const holds = (share) => expect.soft(share, gravest.join("\n"));

  expect(tally.cases).toBe(15_000);
  holds(agreed / (tally.cases - setApart)).toBeGreaterThanOrEqual(0.99);
  holds(falselyRefused / tally.accepted).toBeLessThanOrEqual(0.0005);
  holds(tally.located / tally.caught).toBeGreaterThanOrEqual(0.98);
  holds(tally.warnedAlike / tally.warned).toBeGreaterThanOrEqual(0.98);
  // These keep the figures above from being met by cases that are few, shallow or all of one verdict.
  expect(setApart / tally.cases).toBeLessThan(0.015);
  expect(tally.accepted / tally.cases).toBeGreaterThan(0.25);
  expect(tally.caught / tally.cases).toBeGreaterThan(0.25);
  expect(coverage.unreached.length / coverage.fields, coverage.unreached.join("\n")).toBeLessThan(0.01);
});
