import { checkAll } from "kubekinds";
import { expect, test } from "vitest";
import {
  deployment,
  firstOf,
  ingress,
  object,
  rollout,
  service,
  workloadSpec,
} from "../../../kubekinds/test/set-objects.js";

const blueGreen = rollout({ blueGreen: { activeService: "web" } });
const ACTIVE = "spec.strategy.blueGreen.activeService";

test.each([
  ["is not at hand", [], []],
  ["selects its pods", [service("web", { "spec.selector.rollouts-pod-template-hash": "abc" })], []],
  [
    "selects a label that its pods lack",
    [service("web", { "spec.selector.tier": "a" })],
    [`controller invalid ${ACTIVE}`],
  ],
  [
    "is another's",
    [service("web", { "metadata.annotations": { "argo-rollouts.argoproj.io/managed-by-rollouts": "old" } })],
    [`controller invalid ${ACTIVE}`],
  ],
])("a Rollout whose Service %s", (_title, others, expected) => {
  expect(firstOf([blueGreen, ...others])).toEqual(expected);
});

test("two Rollouts cannot steer one Service", () => {
  expect(checkAll([blueGreen, { ...blueGreen, metadata: { name: "second" } }])).toMatchObject([
    [],
    [{ field: ACTIVE, code: "duplicate", source: "controller", related: { name: "web" } }],
  ]);
});

test.each([
  [{ nginx: { stableIngress: "web" } }, "stable", []],
  [{ nginx: { stableIngress: "web" } }, "canary", ["nginx.stableIngress"]],
  [{ nginx: { stableIngresses: ["other", "web"] } }, "canary", ["nginx.stableIngresses[1]"]],
  [{ alb: { ingress: "web", servicePort: 80, rootService: "root" } }, "root", []],
  [{ alb: { ingress: "web", servicePort: 80, rootService: "root" } }, "stable", ["alb.ingress"]],
])("under %j, an Ingress that leads to %s", (trafficRouting, name, fields) => {
  const subject = rollout({ canary: { stableService: "stable", canaryService: "canary", trafficRouting } });
  expect(firstOf([subject, ingress({ name, port: { number: 80 } })])).toEqual(
    fields.map((field) => `controller invalid spec.strategy.canary.trafficRouting.${field}`),
  );
});

const metric = (name, fields = {}) => ({ name, provider: { web: { url: "http://probe" } }, ...fields });
const template = (name, spec = {}, kind = "AnalysisTemplate") =>
  object("argoproj.io/v1alpha1", kind, name, { spec: { metrics: [metric(name)], ...spec } });
const naming = (...names) => ({ templates: names.map((templateName) => ({ templateName })) });
const endless = template("a", { metrics: [metric("a", { interval: "1m" })] });

test.each([
  ["a template that is named twice", naming("a", "a"), [template("a")], 0],
  ["an argument with no value", naming("a"), [template("a", { args: [{ name: "x" }] })], 1],
  [
    "an argument that the Rollout gives",
    { ...naming("a"), args: [{ name: "x", value: "1" }] },
    [template("a", { args: [{ name: "x" }] })],
    0,
  ],
  [
    "an argument that another template gives",
    naming("a", "b"),
    [template("a", { args: [{ name: "x" }] }), template("b", { args: [{ name: "x", value: "" }] })],
    0,
  ],
  ["an argument that an absent template may give", naming("a", "b"), [template("a", { args: [{ name: "x" }] })], 0],
  [
    "an argument with two values",
    naming("a", "b"),
    ["a", "b"].map((name) => template(name, { args: [{ name: "x", value: name }] })),
    1,
  ],
  [
    "a metric that an included template repeats",
    naming("a"),
    [template("a", naming("b")), template("b", { metrics: [metric("a")], ...naming("a") })],
    1,
  ],
  [
    "a dryRun entry that the Rollout repeats",
    { ...naming("a"), dryRun: [{ metricName: "a" }] },
    [template("a", { dryRun: [{ metricName: "a" }] })],
    1,
  ],
  ["a metric with no end", naming("a"), [endless], 1],
  [
    "a count from an argument",
    naming("a"),
    [
      template("a", {
        args: [{ name: "n", value: "3" }],
        metrics: [metric("a", { interval: "1m", count: "{{ args.n }}" })],
      }),
    ],
    0,
  ],
  [
    "a cluster's template",
    { templates: [{ templateName: "a", clusterScope: true }] },
    [{ ...endless, kind: "ClusterAnalysisTemplate" }, template("a")],
    1,
  ],
])("an analysis step with %s", (_title, analysis, templates, count) => {
  expect(firstOf([rollout({ canary: { steps: [{ analysis }] } }), ...templates])).toEqual(
    Array(count).fill("controller invalid spec.strategy.canary.steps[0].analysis.templates"),
  );
});

test("a background analysis needs no end", () => {
  expect(firstOf([rollout({ canary: { analysis: naming("a") } }), endless])).toEqual([]);
});

const borrowing = (apiVersion, kind, edits = {}) =>
  rollout(blueGreen.spec.strategy, {
    "spec.template": undefined,
    "spec.workloadRef": { apiVersion, kind, name: "web" },
    ...edits,
  });

test("a borrowed template is judged as the Rollout's own", () => {
  const refused = ["controller invalid spec.workloadRef"];
  expect(
    firstOf([borrowing("apps/v1", "Deployment", { "spec.selector": undefined }), deployment(), service()]),
  ).toEqual([]);
  expect(
    firstOf([borrowing("apps/v1", "Deployment", { "spec.selector.matchLabels.app": "other" }), deployment()]),
  ).toEqual(refused);
  const once = object(
    "v1",
    "PodTemplate",
    "web",
    { template: workloadSpec("web").template },
    { "template.spec.restartPolicy": "Never" },
  );
  expect(checkAll([borrowing("v1", "PodTemplate"), once])[0]).toMatchObject([
    { field: "spec.workloadRef", source: "controller", related: { field: "template.spec.restartPolicy" } },
  ]);
});

test("a Service is held to a borrowed template only where that is at hand", () => {
  const objects = [borrowing("apps/v1", "Deployment"), service("web", { "spec.selector.tier": "a" })];
  expect(firstOf(objects)).toEqual([]);
  expect(firstOf(objects, { context: [deployment()] })).toEqual([`controller invalid ${ACTIVE}`]);
});
