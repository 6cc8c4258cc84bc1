import { AnalysisRun, AnalysisTemplate } from "@kubekinds/argo-rollouts";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const metric = { name: "errors", interval: "1m", count: 3, provider: { web: { url: "http://web/{{ args.x }}" } } };
const template = {
  apiVersion: "argoproj.io/v1alpha1",
  kind: "AnalysisTemplate",
  metadata: { name: "health" },
  spec: { args: [{ name: "x", value: "1" }], metrics: [metric] },
};
const refused = (code, field) => [`controller ${code} ${field}`];
const METRIC = "spec.metrics.0";
const AT = "spec.metrics[0]";

describe("metrics", () => {
  ruleTable(AnalysisTemplate, template, [
    ["a name twice", { "spec.metrics.1": metric }, refused("duplicate", "spec.metrics[1].name")],
    ["no provider", { [`${METRIC}.provider`]: {} }, refused("required", `${AT}.provider`)],
    ["two providers", { [`${METRIC}.provider.graphite`]: {} }, refused("forbidden", `${AT}.provider.graphite`)],
    ["a plugin", { [`${METRIC}.provider`]: { plugin: { "acme/metric": {} } } }, []],
    [
      "a provider and a plugin",
      { [`${METRIC}.provider.plugin`]: { a: {} } },
      refused("invalid", `${AT}.provider.plugin`),
    ],
    ["repeats with no interval", { [`${METRIC}.interval`]: undefined }, refused("required", `${AT}.interval`)],
    ["an interval with no unit", { [`${METRIC}.interval`]: "60" }, refused("invalid", `${AT}.interval`)],
    ["more failures than runs", { [`${METRIC}.failureLimit`]: "4" }, refused("range", `${AT}.count`)],
    ["a negative limit", { [`${METRIC}.inconclusiveLimit`]: -1 }, refused("range", `${AT}.inconclusiveLimit`)],
    ["no limit at all", { [`${METRIC}.failureLimit`]: -1 }, refused("required", `${AT}.consecutiveSuccessLimit`)],
    ["successes alone", { [`${METRIC}.failureLimit`]: -1, [`${METRIC}.consecutiveSuccessLimit`]: 2 }, []],
  ]);
});

describe("Datadog", () => {
  const datadog = (fields) => ({ [`${METRIC}.provider`]: { datadog: fields } });
  const DATADOG = `${AT}.provider.datadog`;
  ruleTable(AnalysisTemplate, template, [
    ["a timeout", datadog({ query: "q", requestTimeout: "30s" }), []],
    [
      "a timeout of zero",
      datadog({ query: "q", requestTimeout: "0s" }),
      refused("invalid", `${DATADOG}.requestTimeout`),
    ],
    ["a formula", datadog({ apiVersion: "v2", queries: { a: "q", b: "q" }, formula: "a/b", aggregator: "sum" }), []],
    [
      "no formula",
      datadog({ apiVersion: "v2", queries: { a: "q", b: "q" } }),
      refused("required", `${DATADOG}.formula`),
    ],
    ["a formula of nothing", datadog({ query: "q", formula: "a" }), refused("forbidden", `${DATADOG}.formula`)],
    ["queries in v1, the default", datadog({ queries: { a: "q" } }), refused("required", `${DATADOG}.query`)],
    ["both forms", datadog({ query: "q", queries: { a: "q" } }), refused("forbidden", `${DATADOG}.queries`)],
    ["an aggregator in v1", datadog({ query: "q", aggregator: "sum" }), refused("forbidden", `${DATADOG}.aggregator`)],
  ]);
});

describe("placeholders", () => {
  const POD = `${AT}.provider.job.spec.template.spec`;
  const job = (container, restartPolicy = "Never") => ({
    [`${METRIC}.provider`]: {
      job: { spec: { template: { spec: { restartPolicy, containers: [{ name: "a", image: "a", ...container }] } } } },
    },
  });
  ruleTable(AnalysisTemplate, template, [
    [
      "in numbers and durations",
      { [`${METRIC}.count`]: "{{args.x}}", [`${METRIC}.interval`]: "{{args.x}}s", [`${METRIC}.failureLimit`]: 9 },
      [],
    ],
    ["in a job's names and enums", job({ name: "{{args.x}}", imagePullPolicy: "{{args.x}}" }), []],
    ["in a job's restart policy", job({}, "{{args.x}}"), []],
    [
      "beside a job's real fault",
      job({ name: "{{args.x}}", image: "" }),
      refused("required", `${POD}.containers[0].image`),
    ],
    [
      "where the CRD wants a number",
      job({ ports: [{ containerPort: "{{args.x}}" }] }),
      [`type ${POD}.containers[0].ports[0].containerPort`],
    ],
    ["that no argument declares", { "spec.args": [] }, [`warning controller invalid ${AT}.provider.web.url`]],
    ["an argument left to the caller", { "spec.args": [{ name: "x" }] }, []],
  ]);
});

describe("runs", () => {
  ruleTable(AnalysisRun, { ...template, kind: "AnalysisRun" }, [
    ["no metrics", { "spec.metrics": [] }, refused("required", "spec.metrics")],
    ["an undeclared argument", { "spec.args": [] }, refused("invalid", `${AT}.provider.web.url`)],
    ["an argument with no value", { "spec.args": [{ name: "x" }] }, refused("required", "spec.args[0].value")],
    [
      "an argument from a Secret",
      { "spec.args": [{ name: "x", valueFrom: { secretKeyRef: { name: "a", key: "b" } } }] },
      [],
    ],
  ]);
});
