import { MutatingWebhookConfiguration } from "@kubekinds/admissionregistration-v1/updates";
import { updateTable } from "@kubekinds/testing";

const webhook = {
  name: "a.example.com",
  clientConfig: { url: "https://127.0.0.1/a" },
  sideEffects: "None",
  admissionReviewVersions: ["v1"],
};
const configuration = {
  apiVersion: "admissionregistration.k8s.io/v1",
  kind: "MutatingWebhookConfiguration",
  metadata: { name: "a" },
  webhooks: [webhook],
};
const slower = { "webhooks.0.timeoutSeconds": 20 };
const condition = (expression) => ({ "webhooks.0.matchConditions": [{ name: "a", expression }] });
const EXPRESSION = "invalid webhooks[0].matchConditions[0].expression";

updateTable(MutatingWebhookConfiguration, configuration, [
  [
    "unknown side effects may stay",
    { "webhooks.0.sideEffects": "Unknown" },
    slower,
    ["warning enum webhooks[0].sideEffects"],
  ],
  ["but may not come", {}, { "webhooks.0.sideEffects": "Unknown" }, ["enum webhooks[0].sideEffects"]],
  ["a repeated name may stay", { "webhooks.1": webhook }, slower, ["warning duplicate webhooks[1].name"]],
  ["a malformed one may not", { "webhooks.0.name": "a" }, slower, ["invalid webhooks[0].name"]],
  ["unchanged conditions are not compiled", condition("1 +"), slower, [`warning ${EXPRESSION}`]],
  ["changed ones are", condition("1 +"), condition("2 +"), [EXPRESSION]],
]);
