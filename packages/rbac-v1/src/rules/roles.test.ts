import { ClusterRole, Role } from "@kubekinds/rbac-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const apiVersion = "rbac.authorization.k8s.io/v1";
const role = {
  apiVersion,
  metadata: { name: "reader" },
  rules: [{ verbs: ["get"], apiGroups: [""], resources: ["pods"] }],
};
const onPaths = { verbs: ["get"], nonResourceURLs: ["/healthz"] };

describe("Role", () => {
  ruleTable(Role, { ...role, kind: "Role" }, [
    ["a name may have colons and capitals", { "metadata.name": "system:Reader" }, []],
    ["a name has no slash", { "metadata.name": "a/b" }, ["invalid metadata.name"]],
    ["a role may have no rules", { rules: undefined }, []],
    ["any verb passes", { "rules.0.verbs": ["", "Fly"] }, []],
    ["a rule needs verbs", { "rules.0.verbs": [] }, ["required rules[0].verbs"]],
    ["a rule needs groups", { "rules.0.apiGroups": undefined }, ["required rules[0].apiGroups"]],
    ["a rule needs resources", { "rules.0.resources": [] }, ["required rules[0].resources"]],
    ["paths are in no namespace", { "rules.0": onPaths }, ["forbidden rules[0].nonResourceURLs"]],
  ]);
});

describe("ClusterRole", () => {
  ruleTable(ClusterRole, { ...role, kind: "ClusterRole" }, [
    ["a rule may be on paths", { "rules.0": onPaths }, []],
    ["but not on both", { "rules.0": { ...onPaths, resourceNames: ["a"] } }, ["forbidden rules[0].nonResourceURLs"]],
    ["aggregation needs a selector", { aggregationRule: {} }, ["required aggregationRule.clusterRoleSelectors"]],
    ["which may be empty", { "aggregationRule.clusterRoleSelectors": [{}] }, []],
  ]);
});
