import { FEATURE_GATES } from "@kubekinds/runtime/internal";
import { createCluster } from "kubekinds/cluster";
import { expect, test } from "vitest";
import { namesIn, readClaims, tryClaims } from "./support/stored-claims.js";

const claims = readClaims();
const held = new Set();

test.each([31, 32, 33, 34, 35, 36].flatMap((release) => [true, false].map((isOn) => ({ release, isOn }))))(
  "1.$release returns every field that Stored has as present, with its gates set to $isOn",
  async ({ release, isOn }) => {
    const gates = FEATURE_GATES.filter(([, addedIn, lockedSince = Infinity]) => addedIn <= release && release < lockedSince);
    const featureGates = Object.fromEntries(gates.map(([[name]]) => [name, isOn]));
    const cluster = await createCluster({ kubernetesVersion: `1.${release}`, featureGates });
    const result = await tryClaims(claims, (method, path, body) => cluster.request(method, path, { body }));
    expect(result.wrong).toEqual([]);
    expect(result.held.size).toBeGreaterThan(150);
    for (const name of result.held) held.add(name);
  },
);
test("x", () => { const all = new Set([...claims.values()].flatMap(namesIn)); console.log(all.size, held.size, [...all].filter((n) => !held.has(n)).join(" ")); });
