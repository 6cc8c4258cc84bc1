import { ClusterRoleBinding, RoleBinding } from "@kubekinds/rbac-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const binding = {
  apiVersion: "rbac.authorization.k8s.io/v1",
  metadata: { name: "system:readers" },
  roleRef: { kind: "ClusterRole", name: "view" },
  subjects: [{ kind: "ServiceAccount", name: "web", namespace: "shop" }],
};

describe("RoleBinding", () => {
  ruleTable(RoleBinding, { ...binding, kind: "RoleBinding" }, [
    ["it may grant a Role", { "roleRef.kind": "Role" }, []],
    ["it needs a role", { roleRef: undefined }, ["required roleRef"]],
    ["an empty group is filled in", { "roleRef.apiGroup": "" }, []],
    ["no other group has roles", { "roleRef.apiGroup": "apps" }, ["enum roleRef.apiGroup"]],
    ["a role's name has no slash", { "roleRef.name": "a/b" }, ["invalid roleRef.name"]],
    ["an account's namespace is optional", { "subjects.0.namespace": undefined }, []],
    ["an account's name is a domain", { "subjects.0.name": "Web" }, ["invalid subjects[0].name"]],
    ["an account has no group", { "subjects.0.apiGroup": "v1" }, ["forbidden subjects[0].apiGroup"]],
    ["a user has any name", { "subjects.0": { kind: "User", name: "A B/c" } }, []],
    [
      "a user is of one group",
      { "subjects.0": { kind: "User", name: "a", apiGroup: "v1" } },
      ["enum subjects[0].apiGroup"],
    ],
    ["there are three kinds of subject", { "subjects.0.kind": "Robot" }, ["enum subjects[0].kind"]],
  ]);
});

describe("ClusterRoleBinding", () => {
  ruleTable(ClusterRoleBinding, { ...binding, kind: "ClusterRoleBinding" }, [
    ["it cannot grant a Role", { "roleRef.kind": "Role" }, ["enum roleRef.kind"]],
    ["an account needs its namespace", { "subjects.0.namespace": "" }, ["required subjects[0].namespace"]],
  ]);
});
