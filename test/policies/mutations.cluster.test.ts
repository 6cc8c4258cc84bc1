import { type Cluster, startCluster } from "@kubekinds/conformance";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CASES, CONTEXT } from "./mutations.js";

let cluster: Cluster;

async function send(method, object, suffix = "") {
  const { apiVersion, kind, metadata } = object;
  const { prefix, resource } =
    kind === "Site" ? { prefix: `/apis/${apiVersion}`, resource: "sites" } : await cluster.route(apiVersion, kind);
  const path = `${prefix}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ""}/${resource}${suffix}`;
  // After a panic the server hangs up, which only a reply can stand for here.
  const hungUp = (error) =>
    error.code === "ECONNRESET" ? { status: 500, body: { reason: "InternalError" } } : Promise.reject(error);
  return cluster.connection.send(method, path, object).catch(hungUp);
}

async function check({ object, previous, expected }) {
  const { status, body } = await send(
    previous ? "PUT" : "POST",
    object,
    `${previous ? `/${object.metadata.name}` : ""}?dryRun=All`,
  );
  if (typeof expected === "string") expect(`${status} ${body.reason}`, body.message).toBe(expected);
  else expect(body, body.message).toMatchObject({ kind: object.kind, ...expected });
}

beforeAll(async () => {
  cluster = await startCluster({ featureGates: ["MutatingAdmissionPolicy=true"] });
  const policies = CASES.toReversed().flatMap((each) => each.policies);
  for (const object of [...CONTEXT, ...CASES.flatMap(({ previous }) => previous ?? []), ...policies])
    expect(await send("POST", object)).toMatchObject({ status: 201 });
  // The first case is stored last, and the last needs the schema of a CRD, which the server takes up in its own time.
  for (const each of [CASES[0], CASES.at(-1)]) await vi.waitFor(() => check(each), { timeout: 60_000, interval: 200 });
});

afterAll(() => cluster?.stop());

test.each(CASES)("$title", check);
