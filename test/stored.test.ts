import { FEATURE_GATES } from "@kubekinds/runtime/internal";
import { createCluster } from "kubekinds/cluster";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "./support/paths.js";
import { namesIn, readClaims, shippedExamples, tryClaims } from "./support/stored-claims.js";
import { KILN_EXAMPLES, KILNS, kilnClaims } from "./support/stored-crd.js";

const sender = (cluster) => (method, path, body) => cluster.request(method, path, { body });

test("every release returns each field that Stored has as present, with its gates on and off", async () => {
  const [claims, examples] = [readClaims(), await shippedExamples()];
  const untried = new Set([...claims.values()].flatMap(namesIn));
  for (const release of [31, 32, 33, 34, 35, 36]) {
    const gates = FEATURE_GATES.filter(
      ([, addedIn, lockedSince = Infinity]) => addedIn <= release && release < lockedSince,
    );
    for (const isOn of [true, false]) {
      const featureGates = Object.fromEntries(gates.map(([[name]]) => [name, isOn]));
      const cluster = await createCluster({ kubernetesVersion: `1.${release}`, featureGates });
      const { held, wrong } = await tryClaims(claims, sender(cluster), examples);
      expect(wrong, `1.${release} with its gates set to ${isOn}`).toEqual([]);
      for (const name of held) untried.delete(name);
    }
  }
  // Not every kind has an example, and only a real server takes ephemeral containers.
  expect([...untried].filter((name) => !/^IEphemeralContainer\.|\.metadata$/.test(name))).toEqual([]);
});

test("a CRD's defaults are present in the versions that agree with the stored one", async () => {
  const claims = kilnClaims(scratchFolder(onTestFinished));
  const fields = [...claims.values()].map((ofVersion) => [...(ofVersion.get("spec")?.below.keys() ?? [])].sort());
  const all = ["byName", "heat", "ramp", "ramps", "rest"];
  expect(fields).toEqual([all, all, []]);
  const { held, wrong } = await tryClaims(claims, sender(await createCluster({ objects: [KILNS] })), KILN_EXAMPLES);
  expect(wrong).toEqual([]);
  expect(held).toEqual(new Set([...claims.values()].flatMap(namesIn)));
});
