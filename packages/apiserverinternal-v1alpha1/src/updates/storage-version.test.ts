import { StorageVersion } from "@kubekinds/apiserverinternal-v1alpha1/updates";
import { updateTable } from "@kubekinds/testing";

const version = {
  apiVersion: "internal.apiserver.k8s.io/v1alpha1",
  kind: "StorageVersion",
  metadata: { name: "apps.deployments" },
  spec: {},
  status: {},
};

updateTable(StorageVersion, version, [
  ["a finalizer needs no prefix", {}, { "metadata.finalizers": ["tier"] }, ["warning invalid metadata.finalizers[0]"]],
  ["but must be a name", {}, { "metadata.finalizers": ["a b"] }, ["invalid metadata.finalizers[0]"]],
]);
