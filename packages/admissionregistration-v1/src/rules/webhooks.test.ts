import { ValidatingWebhookConfiguration } from "@kubekinds/admissionregistration-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const webhook = {
  name: "pods.example.com",
  admissionReviewVersions: ["v1"],
  sideEffects: "None",
  clientConfig: { service: { name: "hook", namespace: "hooks" } },
  rules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
};
const configuration = {
  apiVersion: "admissionregistration.k8s.io/v1",
  kind: "ValidatingWebhookConfiguration",
  metadata: { name: "pods" },
  webhooks: [webhook],
};

/** Sets one field of the webhook, and expects at most one issue, at that field or at `below` it. */
function row(field, value, code?, below = "") {
  const place = `webhooks[0].${field.replace(/\.(\d+)/g, "[$1]")}${below}`;
  return [`${field}: ${JSON.stringify(value)}`, { [`webhooks.0.${field}`]: value }, code ? [`${code} ${place}`] : []];
}

describe("webhooks", () => {
  ruleTable(ValidatingWebhookConfiguration, configuration, [
    ["names differ", { "webhooks.1": webhook }, ["duplicate webhooks[1].name"]],
    row("name", "example.com", "invalid"),
    row("name", "", "required"),
    row("sideEffects", "Some", "enum"),
    row("failurePolicy", "", "enum"),
    row("timeoutSeconds", 31, "range"),
    row("admissionReviewVersions", ["v2"], "invalid"),
    row("admissionReviewVersions", ["v2", "v1beta1"]),
    row("admissionReviewVersions", ["v1", "v1"], "duplicate", "[1]"),
    row("matchConditions", [{ name: "a", expression: " " }], "invalid", "[0].expression"),
  ]);
});

describe("clientConfig", () => {
  const goodUrls = ["https://a.example", "HTTPS://a_b:/x y?", "https://[::1]:8443/%20#", "https://:443"];
  const badUrls = [
    "",
    "http://a",
    "https:///x",
    "https://u:p@a",
    "https://a?x=1",
    "https://a#x",
    "https://a b",
    "https://a:x",
    "https://a/%zz",
    "https://[::1",
  ];
  ruleTable(ValidatingWebhookConfiguration, configuration, [
    ...goodUrls.map((url) => row("clientConfig", { url })),
    ...badUrls.map((url) => row("clientConfig", { url }, "invalid", ".url")),
    row("clientConfig", {}, "required"),
    row("clientConfig", { ...webhook.clientConfig, url: "https://a" }, "forbidden"),
    ...["", "/", "/a/b.c/"].map((path) => row("clientConfig.service.path", path)),
    ...["a", "//", "/a//b", "/A", "/a_b"].map((path) => row("clientConfig.service.path", path, "invalid")),
    row("clientConfig.service.port", 0, "range"),
    row("clientConfig.service.name", "", "required"),
    row("clientConfig.service.name", "Any Name"),
    row("clientConfig.service.namespace", "", "required"),
  ]);
});

describe("rules", () => {
  ruleTable(ValidatingWebhookConfiguration, configuration, [
    row("rules.0.operations", [], "required"),
    row("rules.0.apiGroups", ["*", "apps"], "invalid"),
    row("rules.0.apiVersions", [""], "required", "[0]"),
    row("rules.0.scope", "", "enum"),
    row("rules.0.resources", ["*", "pods/log"]),
    row("rules.0.resources", ["*", "pods"], "invalid"),
    row("rules.0.resources", ["pods", "*"]),
    row("rules.0.resources", ["pods", "*/*"], "invalid"),
    row("rules.0.resources", ["pods/*", "pods/log"], "invalid", "[1]"),
    row("rules.0.resources", ["*/log", "pods/log"], "invalid", "[1]"),
    row("rules.0.resources", ["pods/log", "pods/*"]),
  ]);
});
