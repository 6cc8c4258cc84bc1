import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
import { edited, summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { checkText } from "kubekinds/text";
import { expect, test } from "vitest";
import { GADGET_CRD, STATUS_CASES } from "./status-cases.js";

const kinds = await compileCrds([GADGET_CRD]);
const issuesOf = (value, options?) => summarize(check(value, { kinds, subresource: "status", ...options }));
const [[gadget], [deployment]] = STATUS_CASES;

test.each(STATUS_CASES)("the status of a $kind", (object, rows) => {
  let previous = object;
  for (const [status, ...issues] of rows) {
    expect
      .soft(issuesOf({ ...object, status }, { previous, kubernetesVersion: "1.34" }), JSON.stringify(status))
      .toEqual(issues);
    if (issues.length === 0) previous = { ...object, status };
  }
});

test.each([gadget, deployment])("the spec of a $kind is read for its names, but not validated", (object) => {
  const status = object === gadget ? { ready: 0 } : {};
  expect(issuesOf({ ...object, spec: undefined, status })).toEqual([]);
  expect(issuesOf({ ...object, spec: { typo: 1 }, status }, { previous: object })).toEqual(["unknown-field spec.typo"]);
});

test("a rule on the whole object reads the stored spec, or else the request's", () => {
  const request = { ...gadget, spec: { size: 9 }, status: { ready: 5 } };
  expect(issuesOf(request)).toEqual([]);
  expect(issuesOf(request, { previous: gadget })).toEqual(["invalid"]);
});

test("a patch of a status requires nothing", () => {
  expect(issuesOf({ ...gadget, status: { phase: "Down" } }, { partial: true })).toEqual([]);
  expect(issuesOf({ ...deployment, status: { readyReplicas: 1 } }, { partial: true })).toEqual([]);
});

test("a custom resource's class checks a status, which a create ignores", () => {
  const rollout = { apiVersion: "argoproj.io/v1alpha1", kind: "Rollout", status: { replicas: "2" } };
  expect(summarize(Rollout.check(rollout, { subresource: "status" }))).toEqual(["type status.replicas"]);
  expect(summarize(Rollout.check(rollout))).not.toContain("type status.replicas");
});

test("what cannot be judged is said", async () => {
  expect(summarize(Deployment.check(deployment, { subresource: "status" }))).toEqual(["warning unchecked"]);
  expect(issuesOf({ apiVersion: "route.openshift.io/v1", kind: "Route", status: {} })).toEqual([
    "warning unchecked status",
  ]);
  expect(issuesOf(deployment, { subresource: "scale" })).toEqual(["options"]);
  const plain = await compileCrds([edited(GADGET_CRD, { "spec.versions.0.subresources": undefined })]);
  expect(issuesOf(gadget, { kinds: plain })).toEqual(["options"]);
});

test("checkText loads the rules of statuses", async () => {
  const text = JSON.stringify({ ...deployment, status: { readyReplicas: 1 } });
  const [{ issues }] = await checkText(text, { subresource: "status" });
  expect(summarize(issues)).toEqual(["range status.readyReplicas"]);
});
