// The explorer computes client-side apply's patch itself, since starting kubectl for each case would be too slow.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startCluster } from "../cluster/open.js";
import { findProgram } from "../cluster/programs.js";
import { editWithin } from "../explore/edit.js";
import { Pool } from "../explore/pool.js";
import { Random } from "../explore/random.js";
import { serialize, withValue } from "../json.js";
import { inEveryVersion, readExamples } from "../manifests.js";
import { loadKinds } from "../schema/kinds.js";
import { store } from "./stored-object.js";

const cluster = await startCluster({ forUpdates: true });
const folder = mkdtempSync(join(tmpdir(), "kubekinds-apply-"));
afterAll(async () => {
  await cluster.stop();
  rmSync(folder, { recursive: true });
});

const KINDS =
  /^(Deployment|StatefulSet|DaemonSet|Job|CronJob|PodTemplate|Pod|ServiceAccount|PodDisruptionBudget|Node)$/;
const CASES = 400;

/** As JSON, kubectl prints nothing unless the server accepts every object. By name, it lists those accepted. */
function kubectlApply(manifests, output = "json") {
  const file = join(folder, "list.json");
  writeFileSync(file, manifests.map(serialize).join("\n"));
  const flags = [
    `--kubeconfig=${cluster.kubeconfig}`,
    `--cache-dir=${folder}`,
    "--dry-run=server",
    `--output=${output}`,
  ];
  return new Promise((resolve) =>
    execFile(findProgram("kubectl"), ["apply", "-f", file, ...flags], { maxBuffer: 2 ** 28 }, (_, stdout, stderr) =>
      resolve({ stdout, stderr }),
    ),
  );
}

test("the patch has the same result as real kubectl's", async () => {
  const random = new Random("kubectl");
  const source = { random, pool: new Pool(random) };
  const examples = inEveryVersion(await readExamples(), await loadKinds(cluster, []));
  for (const { kind, manifest } of examples) source.pool.learn(kind.root, manifest);
  const chosen = examples.filter(({ kind }) => KINDS.test(kind.kind));
  const [accepted, refused] = [[], []];
  for (let index = 0; index < CASES; index++) {
    const { kind, manifest } = random.pick(chosen);
    const metadata = {
      ...manifest.metadata,
      name: `case-${index}`,
      ...(kind.kind !== "Node" && { namespace: "default" }),
    };
    const edited = (object) => editWithin(source, kind.root, object, [])?.manifest ?? object;
    const previous = edited({ ...manifest, metadata });
    const stored = await store(cluster, kind, previous, "client");
    if (!stored) continue;
    const next = edited(edited(random.chance(0.5) ? previous : { ...manifest, metadata }));
    const verdict = await stored.dryRun(next);
    (verdict.verdict === "accept" ? accepted : refused).push({ next, result: verdict.stored });
  }
  expect(Math.min(accepted.length, refused.length)).toBeGreaterThan(CASES / 8);

  const { stdout, stderr } = await kubectlApply(accepted.map(({ next }) => next));
  expect(stdout, stderr).not.toBe("");
  const essence = (object) =>
    [["managedFields"], ["generation"], ["annotations", "kubectl.kubernetes.io/last-applied-configuration"]].reduce(
      (rest, path) => withValue(rest, ["metadata", ...path], undefined),
      object,
    );
  for (const [index, item] of JSON.parse(stdout).items.entries())
    expect.soft(essence(accepted[index].result)).toEqual(essence(item));
  const outcome = await kubectlApply(
    refused.map(({ next }) => next),
    "name",
  );
  expect(outcome.stdout).toBe("");
});
