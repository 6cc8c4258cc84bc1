import { edited, summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { expect, test } from "vitest";
import { kiln } from "../../../test/support/crds.js";
import { deployment } from "../../../test/support/objects.js";
import { KILN_CRD } from "../../../test/support/patch-cases.js";
import { DEPLOYMENTS, testCluster } from "../../../test/support/test-cluster.js";
import { runCli } from "./run-cli.js";

const IMAGE = "spec.template.spec.containers.0.image";
const before = edited(deployment, { "spec.replicas": 2 });
const next = edited(before, { [IMAGE]: "web:2" });
const REPLICAS = "conflict spec.replicas";

/** The Deployment once `manager` has written it, and an autoscaler has scaled it. */
async function scaled(manager, verb, manifest = before) {
  const { get, post, patch } = await testCluster();
  if (verb === "create") await post(`${DEPLOYMENTS}?fieldManager=${manager}`, manifest);
  else await patch(`${DEPLOYMENTS}/web?fieldManager=${manager}`, manifest, "application/apply-patch+yaml");
  const note = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web", annotations: { a: "b" } } };
  await patch(`${DEPLOYMENTS}/web?fieldManager=annotator`, note, "application/apply-patch+yaml");
  await patch(`${DEPLOYMENTS}/web/scale?fieldManager=autoscaler`, { spec: { replicas: 5 } });
  return get(`${DEPLOYMENTS}/web`);
}

test.each([
  ["kubectl", "apply", {}, [REPLICAS]],
  ["terraform", "apply", {}, [REPLICAS]],
  ["helm", "apply", {}, [REPLICAS]],
  ["helm", "create", {}, []],
  ["helm", "create", { fieldManager: "helm" }, [REPLICAS]],
  ["kustomize-controller", "apply", {}, []],
  ["argocd-controller", "create", {}, []],
  ["kustomize-controller", "apply", { forceConflicts: false }, [REPLICAS]],
  ["kubectl", "apply", { forceConflicts: true }, []],
  ["kubectl", "apply", { apply: "client" }, []],
  ["kubectl-create", "create", {}, [REPLICAS, "conflict spec.template.spec.containers[0].image"]],
  ["kubectl", "apply", { fieldManager: "ci" }, [REPLICAS, "conflict spec.template.spec.containers[0].image"]],
])("after %s's %s, with %j", async (manager, verb, options, expected) => {
  const previous = await scaled(manager, verb);
  expect(summarize(check(next, { previous, apply: "server", ...options })).sort()).toEqual(expected);
});

test("the same value, or none, is no conflict", async () => {
  const previous = await scaled("kubectl", "apply");
  for (const manifest of [edited(next, { "spec.replicas": 5 }), deployment])
    expect(check(manifest, { previous, apply: "server" })).toEqual([]);
});

test("kubectl may change what it applied on the client's side, but not the defaults that it got", async () => {
  const annotations = { "kubectl.kubernetes.io/last-applied-configuration": JSON.stringify(deployment) };
  const previous = await scaled(
    "kubectl-client-side-apply",
    "create",
    edited(deployment, { "metadata.annotations": annotations }),
  );
  const manifest = edited(deployment, { [IMAGE]: "web:2", "spec.revisionHistoryLimit": 3 });
  expect(summarize(check(manifest, { previous, apply: "server" }))).toEqual(["conflict spec.revisionHistoryLimit"]);
});

test("conflicts count towards the limit on an object's issues", async () => {
  const labelled = (value) =>
    edited(deployment, {
      "metadata.labels": Object.fromEntries(Array.from({ length: 1100 }, (_, key) => [`k${key}`, value])),
    });
  const issues = check(labelled("b"), {
    previous: await scaled("a", "apply", labelled("a")),
    apply: "server",
    fieldManager: "b",
  });
  expect(issues.filter(({ code }) => code === "conflict")).toHaveLength(1000);
  expect(issues[0]).toMatchObject({ rule: "fieldManager", params: { manager: "a" } });
});

test("the command names the owner, and takes kubectl's flags", async () => {
  const files = { "live.json": JSON.stringify(await scaled("kubectl", "apply")), "web.json": JSON.stringify(next) };
  const run = (...flags) => runCli(["validate", "--previous", "live.json", ...flags, "web.json"], files);
  expect(await run()).toMatchObject({ status: 1, stdout: expect.stringMatching(/"autoscaler".*--force-conflicts/) });
  expect((await run("--force-conflicts")).status).toBe(0);
  expect((await run("--field-manager", "ci")).stdout).toMatch(/image.*"kubectl", so an apply by "ci"/);
});

test("the command takes an object that was never applied on the server's side to be patched, unless it is told", async () => {
  const live = await scaled("kubectl-client-side-apply", "create");
  const files = { "live.json": JSON.stringify(live), "web.json": JSON.stringify(before) };
  const statusOf = async (...flags) =>
    (await runCli(["validate", "--previous", "live.json", ...flags, "web.json"], files)).status;
  expect([await statusOf(), await statusOf("--apply", "server")]).toEqual([0, 1]);
});

test("a null in a custom resource is refused by a server-side apply alone", async () => {
  const kinds = await compileCrds([KILN_CRD]);
  const issuesOf = (spec, options) => summarize(check(kiln(spec), { kinds, ...options }));
  expect([issuesOf({ door: null }), issuesOf({ door: null }, { apply: "client" })]).toEqual([[], []]);
  expect(issuesOf({ door: null, notes: { a: null } }, { apply: "server" })).toEqual(["type spec.door"]);
  expect(issuesOf({ door: {} }, { apply: "server", previous: kiln({ door: { lock: "a" } }) })).toEqual([
    "type spec.door",
  ]);
});
