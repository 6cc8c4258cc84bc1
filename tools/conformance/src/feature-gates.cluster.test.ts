import { FEATURE_GATES, parseMinorVersion } from "@kubekinds/runtime/internal";
import { expect, test } from "vitest";
import { openCluster, startCluster } from "./cluster/open.js";
import { unknownDisagreements } from "./compare/known-disagreements.js";
import { runExploration } from "./run.js";

const shared = await openCluster();
const release = parseMinorVersion(shared.version);
await shared.stop();

const KINDS = "CSIDriver EndpointSlice HorizontalPodAutoscaler Job PersistentVolumeClaim Pod Service StatefulSet".split(
  " ",
);
const DEVICE_KINDS = ["DeviceClass", "ResourceClaim", "ResourceSlice"];
/** The fields that some gate has a say on. */
const FOCUS =
  /restartPolicy|resizePolicy|stopSignal|sleep|clusterTrustBundle|\.image\.|fileKeyRef|env\.\S*name|searches|hostnameOverride|hostUsers|procMount|seLinuxChangePolicy|GroupsPolicy|matchLabelKeys|[cC]laims|spec\.resources|dataSource|AttributesClass|minReplicas|tolerance|managedBy|maxUnavailable|trafficDistribution|forNodes|clusterIP|metadata\.name|UpdatePeriod|devices|extendedResource|sharedCounters/;

test.for([true, false])("with every gate that can be changed set to %s, the verdicts agree", async (isOn, { skip }) => {
  const changed = FEATURE_GATES.filter(
    ([[, enabledSince = Infinity], addedIn, lockedSince = Infinity]) =>
      addedIn <= release && release < lockedSince && release >= enabledSince !== isOn,
  ).map(([[name]]) => name);
  skip(changed.length === 0, "this release has no such gate");
  const cluster = await startCluster({ featureGates: changed.map((name) => `${name}=${isOn}`) });
  try {
    const featureGates = Object.fromEntries(changed.map((name) => [name, isOn]));
    const kinds = isOn ? [...KINDS, ...DEVICE_KINDS] : KINDS;
    const { tally } = await runExploration(cluster, { seed: "gates", cases: 3000, kinds, focus: FOCUS, featureGates });
    expect(unknownDisagreements(tally)).toEqual([]);
    expect(Math.min(tally.accepted, tally.caught) / tally.cases).toBeGreaterThan(0.2);
  } finally {
    await cluster.stop();
  }
});
