// To search further: KUBEKINDS_SEED=any KUBEKINDS_ODD_CRDS=40 pnpm test:cluster odd-schemas
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { expect, onTestFinished, test } from "vitest";
import { openCluster } from "../cluster/open.js";
import { oddCrds } from "./odd-schemas.js";

const { KUBEKINDS_SEED = "odd", KUBEKINDS_ODD_CRDS = "6" } = process.env;

/**
 * The one known disagreement. A string format lets a list pass for any type, and the server then applies `items` to it. We
 * report such a list as the controller's fault, and do not look inside.
 */
function appliesItemsByFormat(schema) {
  if (typeof schema !== "object" || schema === null) return false;
  return (
    !!(schema.format && schema.items && schema.type !== "array") || Object.values(schema).some(appliesItemsByFormat)
  );
}

test("odd but legal schemas give the server's verdicts", async () => {
  const cluster = await openCluster();
  onTestFinished(() => cluster.stop());
  const isLegal = async (crd) => (await cluster.dryRun(crd)).verdict === "accept";
  const { crds, cases } = await oddCrds(isLegal, KUBEKINDS_SEED, Number(KUBEKINDS_ODD_CRDS));
  await cluster.installCrds(crds);
  const options = { kinds: await compileCrds(crds), kubernetesVersion: cluster.version };
  const disagreements = [];
  const verdicts = new Set();
  for (const { schema, value, manifest } of cases) {
    const { verdict, message } = await cluster.dryRun(manifest);
    const error = check(manifest, options).find(
      ({ severity, source }) => severity === "error" && source === "apiserver",
    );
    verdicts.add(verdict);
    if ((verdict === "accept") === !error || appliesItemsByFormat(schema)) continue;
    disagreements.push(`${JSON.stringify(value)} under ${JSON.stringify(schema)}: ${error?.message ?? message}`);
  }
  expect(disagreements).toEqual([]);
  expect(verdicts).toEqual(new Set(["accept", "reject"]));
});
