import { Namespace } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

const security = (name, value) => ({ "metadata.labels": { [`pod-security.kubernetes.io/${name}`]: value } });

ruleTable(Namespace, { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }, [
  ["has no dot in its name", { "metadata.name": "a.b" }, ["invalid metadata.name"]],
  ["has qualified finalizers", { "spec.finalizers": ["kubernetes", "a/b", "c"] }, ["invalid spec.finalizers[2]"]],
  [
    "has known security levels",
    security("enforce", "strict"),
    ['enum metadata.labels["pod-security.kubernetes.io/enforce"]'],
  ],
  ["has its name label overwritten", { "metadata.labels": { "kubernetes.io/metadata.name": "_" } }, []],
  ["pins them to a release", security("warn-version", "v1.30"), []],
  [
    "with its v",
    security("warn-version", "1.30"),
    ['invalid metadata.labels["pod-security.kubernetes.io/warn-version"]'],
  ],
]);
