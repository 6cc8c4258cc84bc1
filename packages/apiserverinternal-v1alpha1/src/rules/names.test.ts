import { StorageVersion } from "@kubekinds/apiserverinternal-v1alpha1";
import { ruleTable } from "@kubekinds/testing";

const version = {
  apiVersion: "internal.apiserver.k8s.io/v1alpha1",
  kind: "StorageVersion",
  metadata: { name: "networking.k8s.io.ingresses" },
};

ruleTable(
  StorageVersion,
  version,
  ["pods", ".pods", "apps.1st"].map((name) => [
    `"${name}" is refused`,
    { "metadata.name": name },
    ["invalid metadata.name"],
  ]),
);

ruleTable(StorageVersion, version, [
  ["a prefix is a whole name", { "metadata.generateName": "apps.pods-" }, ["invalid metadata.generateName"]],
]);
