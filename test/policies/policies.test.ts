import { readFileSync } from "node:fs";
import { checkAll } from "kubekinds";
import { describe, expect, test } from "vitest";
import { CASES, CONTEXT } from "./cases.js";

const VERDICTS = { "": "admitted", "denied error": "denied", "denied warning": "warned" };

test.each(CASES)("$title: $verdict", ({ verdict, object, previous, policies }) => {
  const options = { context: CONTEXT, previous: previous && [previous], kubernetesVersion: "1.34" };
  const [issues, ...others] = checkAll([object, ...policies], options);
  expect(others.flat()).toEqual([]);
  const found = [...new Set(issues.map(({ code, severity }) => `${code} ${severity}`))].join();
  expect(VERDICTS[found] ?? issues).toBe(verdict);
});

const settings = {
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "a", namespace: "shop" },
  data: { size: "9" },
};

function issuesOf(spec, object = settings, binding = {}, context = []) {
  const apiVersion = "admissionregistration.k8s.io/v1";
  const resourceRules = [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"] }];
  const policies = [
    {
      apiVersion,
      kind: "ValidatingAdmissionPolicy",
      metadata: { name: "p" },
      spec: { matchConstraints: { resourceRules }, ...spec },
    },
    {
      apiVersion,
      kind: "ValidatingAdmissionPolicyBinding",
      metadata: { name: "b" },
      spec: { policyName: "p", validationActions: ["Deny"], ...binding },
    },
  ];
  return checkAll([object], { context: [...policies, ...context] })[0];
}

const codesOf = (expression, ...rest) => issuesOf({ validations: [{ expression }] }, ...rest).map(({ code }) => code);

test.each([
  ["prod", ["denied"]],
  ["dev", []],
])("a selector with several values is found by the label %s", (tier, codes) => {
  const selector = { matchExpressions: [{ key: "tier", operator: "In", values: ["test", "prod"] }] };
  const labelled = (object) => ({ ...object, metadata: { ...object.metadata, labels: { tier } } });
  const shop = labelled({ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } });
  expect(codesOf("false", settings, { matchResources: { namespaceSelector: selector } }, [shop])).toEqual(codes);
  expect(codesOf("false", shop, { matchResources: { namespaceSelector: selector } })).toEqual(codes);
  expect(codesOf("false", labelled(settings), { matchResources: { objectSelector: selector } })).toEqual(codes);
});

describe("a denial", () => {
  test("stands at the field that was read, and names the policy and the expression", () => {
    const variables = [{ name: "size", expression: "int(object.data['size'])" }];
    const validations = [{ expression: "true" }, { expression: "!has(object.data) || variables.size < 5" }];
    expect(issuesOf({ variables, validations })).toMatchObject([
      {
        field: "data.size",
        message:
          "is denied by ValidatingAdmissionPolicy p (binding b): must satisfy !has(object.data) || variables.size < 5",
        related: { in: "context", name: "p", field: "spec.validations[1].expression" },
      },
    ]);
  });

  test.each([
    ["'size is ' + object.data.size", "size is 9"],
    ["'size is ' + object.data.nothing", "plain"],
    ["' '", "plain"],
    ["'a\\nb'", "plain"],
    ["request.userInfo.username", "plain"],
  ])("with the messageExpression %s says %j", (messageExpression, message) => {
    const [issue] = issuesOf({ validations: [{ expression: "false", message: "plain", messageExpression }] });
    expect(issue.message.endsWith(`: ${message}`)).toBe(true);
  });

  test("never shows a Secret's value", () => {
    const secret = { ...settings, kind: "Secret", data: { key: "aHVudGVyMg==" } };
    const leaking = (from) => [
      { expression: "false", messageExpression: `'' + ${from}.data.key` },
      { expression: `int(${from}.data.key) > 0` },
    ];
    const paramRef = { name: "a", parameterNotFoundAction: "Deny" };
    const issues = [
      ...issuesOf({ validations: leaking("object") }, secret),
      ...issuesOf(
        { validations: leaking("params"), paramKind: { apiVersion: "v1", kind: "Secret" } },
        settings,
        { paramRef },
        [secret],
      ),
    ];
    expect(issues).toHaveLength(4);
    expect(JSON.stringify(issues)).not.toContain("aHVudGVy");
  });
});

describe("what only a cluster knows", () => {
  test.each([
    ["request.userInfo.username == 'me'", ["unchecked"]],
    ["authorizer.group('').resource('pods').check('get').allowed()", ["unchecked"]],
    ["authorizer.requestResource.check('get').allowed()", ["unchecked"]],
    ["object.metadata.uid != ''", ["unchecked"]],
    ["namespaceObject.metadata.labels.a == 'b'", ["unchecked"]],
    ["object.nothing == 1 || request.userInfo.username == 'me'", ["unchecked"]],
    ["request.userInfo.username == 'me' || object.data.size == '9'", []],
    ["request.userInfo.username == 'me' && object.data.size == '1'", ["denied"]],
    ["namespaceObject.metadata.name == 'shop'", []],
  ])("%s gives %j", (expression, codes) => expect(codesOf(expression)).toEqual(codes));

  test("a Service's address is not guessed", () => {
    const service = (spec) => ({
      ...settings,
      kind: "Service",
      data: undefined,
      spec: { ports: [{ port: 80 }], ...spec },
    });
    expect(codesOf("object.spec.clusterIP != 'None'", service())).toEqual(["unchecked"]);
    expect(codesOf("object.spec.clusterIP != 'None'", service({ clusterIP: "None" }))).toEqual(["denied"]);
  });

  test("a condition on the user matters only if the object would be denied", () => {
    const matchConditions = [{ name: "c", expression: "!('admins' in request.userInfo.groups)" }];
    const codes = (expression) => issuesOf({ matchConditions, validations: [{ expression }] }).map(({ code }) => code);
    expect([codes("true"), codes("false")]).toEqual([[], ["unchecked"]]);
  });

  test("so do the labels of a Namespace that was not given, though its name is known", () => {
    const selecting = (matchLabels) => ({ matchResources: { namespaceSelector: { matchLabels } } });
    expect(codesOf("true", settings, selecting({ tier: "prod" }))).toEqual([]);
    expect(codesOf("false", settings, selecting({ tier: "prod" }))).toEqual(["unchecked"]);
    expect(codesOf("false", settings, selecting({ tier: "prod", "kubernetes.io/metadata.name": "other" }))).toEqual([]);
    expect(codesOf("false", settings, selecting({ "kubernetes.io/metadata.name": "shop" }))).toEqual(["denied"]);
  });

  test("parameters of an unknown kind", () => {
    const spec = {
      paramKind: { apiVersion: "example.com/v1", kind: "Limits" },
      validations: [{ expression: "false" }],
    };
    expect(issuesOf(spec, settings, { paramRef: { name: "a", parameterNotFoundAction: "Deny" } })).toMatchObject([
      { code: "unchecked" },
    ]);
  });

  test("a chain of variables that is too deep to follow", () => {
    const variables = Array.from({ length: 5000 }, (_, index) => ({
      name: `v${index}`,
      expression: index ? `variables.v${index - 1}` : "true",
    }));
    expect(issuesOf({ variables, validations: [{ expression: "variables.v4999" }] })).toMatchObject([
      { code: "unchecked" },
    ]);
  });

  test("work that the server does not price is given up", () => {
    const doubled = `['a']${".map(x, [x, x])".repeat(40)}`;
    expect(codesOf(`${doubled} == ${doubled}`)).toEqual(["unchecked"]);
  });
});

test("the docs show the example that runs", () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  expect(read("docs/policies.md")).toContain(read("examples/policies/replica-limit.test.ts"));
});
