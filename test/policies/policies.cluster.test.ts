import { type Cluster, startCluster } from "@kubekinds/conformance";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CASES, CONTEXT } from "./cases.js";

// Policies would disturb the other tests, so these have a server of their own.
let cluster: Cluster;

async function send(method, object, suffix = "") {
  const { apiVersion, kind, metadata } = object;
  const { prefix, resource } = await cluster.route(apiVersion, kind);
  const path = `${prefix}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ""}/${resource}${suffix}`;
  return cluster.connection.send(method, path, object);
}

async function verdictOn({ object, previous }) {
  const answer = await send(
    previous ? "PUT" : "POST",
    object,
    `${previous ? `/${object.metadata.name}` : ""}?dryRun=All`,
  );
  if (answer.status < 300) return answer.warnings.length > 0 ? "warned" : "admitted";
  return /ValidatingAdmissionPolicy/.test(answer.body.message) ? "denied" : answer.body.message;
}

beforeAll(async () => {
  cluster = await startCluster();
  // The first case denies, and is stored last, so that it shows when the server has taken up them all.
  const policies = CASES.toReversed().flatMap((each) => each.policies);
  for (const object of [...CONTEXT, ...CASES.flatMap(({ previous }) => previous ?? []), ...policies])
    expect(await send("POST", object)).toMatchObject({ status: 201 });
  await vi.waitFor(async () => expect(await verdictOn(CASES[0])).toBe("denied"), { timeout: 60_000, interval: 200 });
});

afterAll(() => cluster?.stop());

test.each(CASES)("$title: $verdict", async (each) => expect(await verdictOn(each)).toBe(each.verdict));
