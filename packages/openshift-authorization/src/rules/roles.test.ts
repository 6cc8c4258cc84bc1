import {
  ClusterRoleBinding,
  Role,
  RoleBinding,
  RoleBindingRestriction,
  SubjectAccessReview,
} from "@kubekinds/openshift-authorization";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const apiVersion = "authorization.openshift.io/v1";
const object = (kind, rest) => ({ apiVersion, kind, metadata: { name: "system:web" }, ...rest });
const binding = { roleRef: { name: "view" }, subjects: [{ kind: "ServiceAccount", name: "web", namespace: "shop" }] };

describe("Role", () => {
  ruleTable(Role, object("Role", { rules: [{ verbs: ["get"], resources: ["pods"] }] }), [
    ["no verbs", { "rules.0.verbs": [] }, ["required rules[0].verbs"]],
    ["no resources", { "rules.0.resources": [] }, ["required rules[0].resources"]],
    ["a URL", { "rules.0.nonResourceURLs": ["/healthz"] }, ["forbidden rules[0].nonResourceURLs"]],
    ["restrictions", { "rules.0.attributeRestrictions": {} }, ["warning deprecated rules[0].attributeRestrictions"]],
  ]);
});

describe("RoleBinding", () => {
  ruleTable(RoleBinding, object("RoleBinding", binding), [
    ["a role with no name", { roleRef: { kind: "Role" } }, ["required roleRef.name"]],
    ["a role elsewhere", { "metadata.namespace": "a", "roleRef.namespace": "b" }, ["invalid roleRef.namespace"]],
    ["an unknown subject", { "subjects.0.kind": "Team" }, ["enum subjects[0].kind"]],
    ["one that userNames replaces", { "subjects.0.kind": "Team", userNames: [] }, []],
  ]);
});

describe("ClusterRoleBinding", () => {
  ruleTable(ClusterRoleBinding, object("ClusterRoleBinding", binding), [
    ["an account of no namespace", { "subjects.0.namespace": "" }, ["required subjects[0].namespace"]],
    ["a Role", { "roleRef.namespace": "shop" }, ["forbidden roleRef.namespace"]],
  ]);
});

describe("RoleBindingRestriction", () => {
  const spec = { userrestriction: { users: ["ada"] }, grouprestriction: null };
  ruleTable(RoleBindingRestriction, { ...object("RoleBindingRestriction", { spec }), metadata: { name: "a" } }, [
    ["two", { "spec.grouprestriction": { groups: ["a"] } }, ["forbidden spec.grouprestriction"]],
    ["nobody", { "spec.userrestriction.users": [] }, ["required spec.userrestriction"]],
  ]);
});

describe("SubjectAccessReview", () => {
  ruleTable(SubjectAccessReview, { apiVersion, kind: "SubjectAccessReview", verb: "get", resource: "pods" }, [
    ["no resource", { resource: "" }, ["required resource"]],
    ["a URL and a resource", { isNonResourceURL: true, path: "/healthz" }, ["forbidden resource"]],
  ]);
});
