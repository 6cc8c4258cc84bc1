import { APIService } from "@kubekinds/apiregistration-v1";
import { ruleTable } from "@kubekinds/testing";

const metrics = {
  apiVersion: "apiregistration.k8s.io/v1",
  kind: "APIService",
  metadata: { name: "v1beta1.metrics.example.com" },
  spec: {
    group: "metrics.example.com",
    version: "v1beta1",
    groupPriorityMinimum: 100,
    versionPriority: 10,
    service: { namespace: "shop", name: "metrics" },
  },
};

ruleTable(APIService, metrics, [
  ["a name that is not version.group", { "metadata.name": "metrics" }, ["invalid metadata.name"]],
  ["a generated name", { metadata: { generateName: "metrics-" } }, ["forbidden metadata.generateName"]],
  ["the core group", { "metadata.name": "v1.", "spec.version": "v1", "spec.group": undefined }, []],
  ["no group in another version", { "metadata.name": "v1beta1.", "spec.group": "" }, ["required spec.group"]],
  ["a malformed version", { "metadata.name": "1.metrics.example.com", "spec.version": "1" }, ["invalid spec.version"]],
  ["a group priority of 0", { "spec.groupPriorityMinimum": 0 }, ["range spec.groupPriorityMinimum"]],
  ["a version priority past 1000", { "spec.versionPriority": 1001 }, ["range spec.versionPriority"]],
  ["a service with no namespace", { "spec.service.namespace": undefined }, ["required spec.service.namespace"]],
  ["port 0", { "spec.service.port": 0 }, ["range spec.service.port"]],
  [
    "a CA that is never used",
    { "spec.caBundle": "YWJj", "spec.insecureSkipTLSVerify": true },
    ["forbidden spec.insecureSkipTLSVerify"],
  ],
  [
    "TLS settings with no service",
    { "spec.service": undefined, "spec.caBundle": "YWJj", "spec.insecureSkipTLSVerify": true },
    ["forbidden spec.caBundle", "forbidden spec.insecureSkipTLSVerify"],
  ],
]);
