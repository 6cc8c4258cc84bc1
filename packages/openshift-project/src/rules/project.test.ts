import { ProjectRequest } from "@kubekinds/openshift-project";
import { ruleTable } from "@kubekinds/testing";

const annotation = (key, value) => ({ "metadata.annotations": { [`openshift.io/${key}`]: value } });
const at = (key) => [`invalid metadata.annotations["openshift.io/${key}"]`];

ruleTable(
  ProjectRequest,
  { apiVersion: "project.openshift.io/v1", kind: "ProjectRequest", metadata: { name: "shop" } },
  [
    ["one letter", { "metadata.name": "a" }, ["invalid metadata.name"]],
    ["a dot", { "metadata.name": "shop.eu" }, ["invalid metadata.name"]],
    ["a tab in the display name", annotation("display-name", "a\tb"), at("display-name")],
    ["a node selector", annotation("node-selector", "zone=a, node-role.kubernetes.io/infra="), []],
    ["an empty one", annotation("node-selector", ""), []],
    ["one that excludes", annotation("node-selector", "zone!=a"), at("node-selector")],
  ],
);
