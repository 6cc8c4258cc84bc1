import { FEATURE_GATES, parseMinorVersion } from "@kubekinds/runtime/internal";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { openCluster, startCluster } from "../tools/conformance/src/cluster/open.js";
import { scratchFolder } from "./support/paths.js";
import { readClaims, shippedExamples, tryClaims } from "./support/stored-claims.js";
import { KILN_EXAMPLES, KILNS, kilnClaims } from "./support/stored-crd.js";

const claims = new Map([...readClaims(), ...kilnClaims(scratchFolder(afterAll))]);
const examples = [...(await shippedExamples()), ...KILN_EXAMPLES];
const shared = await openCluster();
const release = parseMinorVersion(shared.version);
await shared.stop();

const gates = FEATURE_GATES.filter(
  ([, addedIn, lockedSince = Infinity]) => addedIn <= release && release < lockedSince,
);
const ALL_OFF = [...gates.map(([[name]]) => `${name}=false`), "SELinuxMountReadWriteOncePod=false"];

test.each([
  ["as they are", []],
  ["off", ALL_OFF],
])("a real server returns every field that Stored has as present, with its gates %s", async (_name, featureGates) => {
  const cluster = await startCluster({ forUpdates: true, featureGates });
  onTestFinished(() => cluster.stop());
  await cluster.installCrds([KILNS]);
  const { held, wrong } = await tryClaims(
    claims,
    (method, path, body) => cluster.connection.send(method, path, body),
    examples,
  );
  expect(wrong).toEqual([]);
  expect(held).toContain("IEphemeralContainer.imagePullPolicy");
  expect(held.size).toBeGreaterThan(250);
});
