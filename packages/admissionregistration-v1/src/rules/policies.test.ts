import {
  MutatingAdmissionPolicy,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from "@kubekinds/admissionregistration-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, spec) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind,
  metadata: { name: "pods" },
  spec,
});
const matchConstraints = {
  resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
};

describe("ValidatingAdmissionPolicy", () => {
  const audit = (key) => ({ "spec.auditAnnotations": [{ key, valueExpression: "'a'" }] });
  const variable = (name) => ({ "spec.variables": [{ name, expression: "1" }] });
  const parameters = (apiVersion, kind) => ({ "spec.paramKind": { apiVersion, kind } });
  const policy = object("ValidatingAdmissionPolicy", { matchConstraints, validations: [{ expression: "true" }] });
  ruleTable(ValidatingAdmissionPolicy, policy, [
    ["it needs rules", { "spec.matchConstraints": {} }, ["required spec.matchConstraints.resourceRules"]],
    ["it needs something to do", { "spec.validations": [] }, ["required spec.validations"]],
    ["auditing is enough", { "spec.validations": [], ...audit("seen") }, []],
    ["an audit key has no prefix", audit("example.com/seen"), ["invalid spec.auditAnnotations[0].key"]],
    ["a policy that audits may have a generated name", { ...audit("seen"), metadata: { generateName: "pods-" } }, []],
    ["a message is one line", { "spec.validations.0.message": "a\nb" }, ["invalid spec.validations[0].message"]],
    ["which may end in a line break", { "spec.validations.0.message": "a\n" }, []],
    ["so may an expression with no message", { "spec.validations.0.expression": "true &&\ntrue" }, []],
    ["few reasons exist", { "spec.validations.0.reason": "Unauthorized" }, ["enum spec.validations[0].reason"]],
    ["a variable is an identifier", variable("a-b"), ["invalid spec.variables[0].name"]],
    ["and no reserved word", variable("namespace"), ["invalid spec.variables[0].name"]],
    ["parameters may be of the core group", parameters("v1", "ConfigMap"), []],
    ["they need a version", parameters("example.com/", "Limit"), ["invalid spec.paramKind.apiVersion"]],
    ["their kind is a word", parameters("v1", "Config.Map"), ["invalid spec.paramKind.kind"]],
  ]);
});

describe("MutatingAdmissionPolicy", () => {
  const mutations = [{ patchType: "JSONPatch", jsonPatch: { expression: "[JSONPatch{op: 'remove', path: '/a'}]" } }];
  const operations = "spec.matchConstraints.resourceRules.0.operations";
  const policy = object("MutatingAdmissionPolicy", { matchConstraints, mutations, reinvocationPolicy: "Never" });
  ruleTable(MutatingAdmissionPolicy, policy, [
    ["reinvocation has no default", { "spec.reinvocationPolicy": undefined }, ["required spec.reinvocationPolicy"]],
    [
      "a deletion cannot be changed",
      { [operations]: ["DELETE"] },
      ["enum spec.matchConstraints.resourceRules[0].operations[0]"],
    ],
    ["but the wildcard passes", { [operations]: ["*"] }, []],
    [
      "the type names the patch",
      { "spec.mutations.0.patchType": "ApplyConfiguration" },
      ["required spec.mutations[0].applyConfiguration", "forbidden spec.mutations[0].jsonPatch"],
    ],
  ]);
});

describe("ValidatingAdmissionPolicyBinding", () => {
  const paramRef = { name: "limits", parameterNotFoundAction: "Deny" };
  const binding = object("ValidatingAdmissionPolicyBinding", {
    policyName: "pods",
    validationActions: ["Deny"],
    paramRef,
  });
  ruleTable(ValidatingAdmissionPolicyBinding, binding, [
    ["it needs an action", { "spec.validationActions": [] }, ["required spec.validationActions"]],
    ["it denies or warns", { "spec.validationActions": ["Deny", "Warn"] }, ["invalid spec.validationActions"]],
    ["it needs no rules", { "spec.matchResources": {} }, []],
    ["parameters are named or selected", { "spec.paramRef.name": "" }, ["required spec.paramRef"]],
    ["not both", { "spec.paramRef.selector": {} }, ["forbidden spec.paramRef.selector"]],
    [
      "their absence needs an action",
      { "spec.paramRef": { name: "a" } },
      ["required spec.paramRef.parameterNotFoundAction"],
    ],
  ]);
});
