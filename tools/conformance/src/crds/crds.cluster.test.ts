import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openCluster } from "../cluster/open.js";
import { readVerdict } from "../cluster/verdict.js";
import { areRelated, parseField } from "../compare/causes.js";
import { runExploration } from "../run.js";
import { crdOf, loadCrdSuites } from "./cases.js";
import { EXPECTED_ERRORS, EXPRESSIONS_CRD, failedExpressions, SUBJECT, subjectWith } from "./expressions.js";

const cluster = await openCluster();
const { connection } = cluster;
const suites = loadCrdSuites();
const updated = suites.filter(({ cases }) => cases.some(({ previous }) => previous));
const stored = updated.flatMap(({ path, cases }) =>
  cases.flatMap(({ previous }) => (previous ? [{ path, previous }] : [])),
);
const revisions = new Map();

beforeAll(async () => {
  // An update may start from an object that the schema refuses, so objects are stored before there is a schema.
  const anything = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  await cluster.installCrds(updated.map(({ kind }) => crdOf(kind, anything)));
  for (const { path, previous } of stored) {
    const { status, body } = await connection.send("POST", path, previous);
    expect(status, body.message).toBe(201);
    revisions.set(previous, body.metadata.resourceVersion);
  }
  await cluster.installCrds([EXPRESSIONS_CRD, ...suites.map((suite) => suite.crd)]);
});

afterAll(async () => {
  for (const { path, previous } of stored) await connection.send("DELETE", `${path}/${previous.metadata.name}`);
  await cluster.stop();
});

async function dryRunUpdate(path, manifest, previous) {
  const metadata = { ...manifest.metadata, resourceVersion: revisions.get(previous) };
  const target = `${path}/${metadata.name}?dryRun=All&fieldValidation=Strict`;
  return readVerdict(await connection.send("PUT", target, { ...manifest, metadata }));
}

describe.each(suites)("$kind", ({ path, cases }) => {
  test.each(cases)("$title", async ({ manifest, previous, verdict, field }) => {
    const answer = await (previous ? dryRunUpdate(path, manifest, previous) : cluster.dryRun(manifest));
    expect(answer.verdict, answer.message).toBe(verdict);
    // The server names no field for a fault in an alternative, and only Go's name for one that it cannot decode.
    const named = answer.fields.filter((blamed) =>
      areRelated(parseField(blamed), parseField(field.replaceAll('"', ""))),
    );
    if (field && answer.stage === "rule" && answer.fields.length > 0) expect(named, answer.message).not.toEqual([]);
  });
});

describe("CEL expressions", async () => {
  const kinds = await compileCrds([EXPRESSIONS_CRD]);

  test("hold, or have no value where they are marked so", async () => {
    expect(failedExpressions((await cluster.dryRun(subjectWith())).causes)).toEqual(EXPECTED_ERRORS);
  });

  test.each(Object.keys(SUBJECT))("fail as they do on the server without %s", async (field) => {
    const manifest = subjectWith({ [field]: undefined });
    const { causes } = await cluster.dryRun(manifest);
    expect(failedExpressions(check(manifest, { kinds }))).toEqual(failedExpressions(causes));
  });
});

test("edits of the accepted objects get the server's verdict", async () => {
  const accepted = suites.flatMap(({ cases }) =>
    cases.filter(({ verdict, previous }) => verdict === "accept" && !previous),
  );
  // The explorer works on JSON, which has no big integers.
  const text = JSON.stringify(accepted, (_, value) => (typeof value === "bigint" ? 0 : value));
  const examples = JSON.parse(text).map(({ manifest }) => manifest);
  const crds = JSON.parse(JSON.stringify(suites.map((suite) => suite.crd)));
  const { tally } = await runExploration(cluster, { seed: "crds", cases: 2000, crds, examples });
  expect(tally.cases).toBe(2000);
  expect(tally.outcomes).toMatchObject({ missed: 0, "falsely refused": 0 });
});
