import { afterAll, expect, test } from "vitest";
import { Figures, MINOR } from "./figures.js";
import { openOurSide } from "./our-side.js";
import { replay } from "./replay.js";
import { runSequences } from "./run.js";
import { startStage } from "./stage.js";

const cluster = await startStage();
afterAll(() => cluster.stop());

const recordings = [];
const figures = await runSequences(cluster, { seed: "regression", cases: 3500 }, (recording) =>
  recordings.push(recording),
);

test("seeded sequences get the same replies and watch events from the cluster for tests", () => {
  console.log(figures.describe().join("\n"));
  const faults = figures
    .groups()
    .flatMap(({ cause, sequence, lines }) => (MINOR.test(cause) ? [] : [[sequence, cause, ...lines]]));
  // What the server's controllers do can hang on their timing, so a few may differ from run to run.
  for (const { part, whole } of [figures.replies, figures.events])
    expect(part / whole, faults.join("\n")).toBeGreaterThanOrEqual(0.999);
  // These keep the run from passing on requests that are of few kinds, or all refused.
  expect(figures.kinds.size).toBeGreaterThan(80);
  expect(figures.verbs.size).toBeGreaterThan(20);
  expect(figures.successes.part / figures.successes.whole).toBeGreaterThan(0.7);
  expect(figures.events.whole).toBeGreaterThan(1500);
});

test.each([
  [
    "managedFields with a field less",
    ({ reply }) => delete reply.body.metadata?.managedFields?.[0]?.fieldsV1["f:metadata"],
  ],
  [
    "a resourceVersion that never moves",
    ({ reply }) => reply.body.metadata?.resourceVersion && Object.assign(reply.body.metadata, { resourceVersion: "1" }),
  ],
  ["a watch that loses an event", ({ events }) => events.pop()],
])("%s would be found", async (_, spoil) => {
  const spoilt = new Figures();
  for (const recording of recordings.slice(0, 10)) {
    const side = await openOurSide(recording);
    const play = async (request, now) => {
      const outcome = await side.play(request, now);
      spoil(outcome);
      return outcome;
    };
    spoilt.add(recording, await replay(recording, { ...side, play }));
  }
  expect(spoilt.finished.part).toBe(0);
});
