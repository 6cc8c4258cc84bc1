import { checkAll } from "kubekinds";
import { createCluster } from "kubekinds/cluster";
import { checkText } from "kubekinds/text";
import { describe, expect, test } from "vitest";
import { CASES, CONTEXT } from "./mutations.js";

const kubernetesVersion = "1.34";
const errorsOf = (issues) => issues.filter(({ severity }) => severity === "error");

/** A set gives no object, so a validating policy says what it would be. */
function celOf(expected, path = "object") {
  if (typeof expected !== "object") return `${path} == ${JSON.stringify(expected)}`;
  const parts = Object.entries(expected).map(([key, value]) =>
    celOf(value, `${path}[${Array.isArray(expected) ? key : `'${key}'`}]`),
  );
  return [...parts, Array.isArray(expected) ? `size(${path}) == ${expected.length}` : "true"].join(" && ");
}

const rules = (resources, operations = ["*"]) => ({
  resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], operations, resources }],
});

function demanding(expression, resources = ["*"]) {
  const common = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name: "demand" } };
  return [
    {
      ...common,
      kind: "ValidatingAdmissionPolicy",
      spec: { matchConstraints: rules(resources), validations: [{ expression }] },
    },
    {
      ...common,
      kind: "ValidatingAdmissionPolicyBinding",
      spec: { policyName: "demand", validationActions: ["Deny"] },
    },
  ];
}

test.each(CASES)("in a set: $title", ({ expected, object, previous, policies }) => {
  const isRefused = typeof expected === "string";
  const context = [...CONTEXT, ...(isRefused ? [] : demanding(celOf(expected)))];
  const [issues, ...others] = checkAll([object, ...policies], {
    context,
    previous: previous && [previous],
    kubernetesVersion,
  });
  expect(errorsOf(others.flat())).toEqual([]);
  if (!isRefused) return expect(issues).toEqual([]);
  const message = expect.stringContaining(`MutatingAdmissionPolicy ${policies[0].metadata.name}`);
  expect(issues).toMatchObject([{ severity: "error", message, related: { in: "objects" } }]);
  expect(issues[0].code === "denied").toBe(!expected.startsWith("422"));
});

test.each(CASES)("in a cluster: $title", async ({ expected, object, previous, policies }) => {
  const cluster = await createCluster({
    kubernetesVersion,
    objects: [...CONTEXT, ...(previous ? [previous] : []), ...policies],
  });
  const prefix = object.apiVersion === "v1" ? "/api/v1" : `/apis/${object.apiVersion}`;
  const path = `${prefix}/namespaces/shop/${object.kind.toLowerCase()}s${previous ? `/${object.metadata.name}` : ""}`;
  const { status, body } = await cluster.request(previous ? "PUT" : "POST", path, { body: object });
  if (typeof expected === "string") expect(`${status} ${body.reason}`, body.message).toBe(expected);
  else expect(body, body.message).toMatchObject({ kind: object.kind, ...expected });
});

function mutating(fields, resources, { operations = ["CREATE"], ...spec } = {}, matchResources = undefined) {
  const common = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name: "mend" } };
  const mutations = [{ patchType: "ApplyConfiguration", applyConfiguration: { expression: `Object{${fields}}` } }];
  const policy = { matchConstraints: rules(resources, operations), reinvocationPolicy: "Never", mutations, ...spec };
  return [
    { ...common, kind: "MutatingAdmissionPolicy", spec: policy },
    { ...common, kind: "MutatingAdmissionPolicyBinding", spec: { policyName: "mend", matchResources } },
  ];
}

const settings = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a", namespace: "shop" }, data: { a: "1" } };
const owner = (value = "'me'") => `metadata: Object.metadata{labels: {'owner': ${value}}}`;
const WANTS_OWNER = demanding("has(object.metadata.labels.owner)", ["configmaps"]);
const summaryOf = (object, context, options = {}) =>
  checkAll([object], { context, ...options })[0].map(({ code, severity }) => `${code} ${severity}`);

test("the gate turns the policies off", () => {
  const context = [...mutating(owner(), ["configmaps"]), ...WANTS_OWNER];
  expect(summaryOf(settings, context)).toEqual([]);
  expect(summaryOf(settings, context, { featureGates: { MutatingAdmissionPolicy: false } })).toEqual(["denied error"]);
});

test("texts load what it takes", async () => {
  const objects = [{ ...settings, data: { "a b": "1" } }, ...mutating("data: {'c d': '1'}", ["configmaps"])];
  const [{ issues }] = await checkText(objects.map((object) => JSON.stringify(object)).join("\n---\n"));
  expect(issues.map(({ path, related }) => [path[1], related?.name])).toEqual([
    ["c d", "mend"],
    ["a b", undefined],
  ]);
});

test("an unknown field is refused before a policy could mend anything", () => {
  expect(summaryOf({ ...settings, dta: {} }, mutating(owner(), ["configmaps"]))).toEqual(["unknown-field error"]);
});

test.each(["server", "client"])("what a create was given stays under a %s-side apply", (apply) => {
  const context = [...mutating(owner(), ["configmaps"]), ...WANTS_OWNER];
  const changed = { ...settings, data: { a: "2" } };
  expect(summaryOf(changed, context, { previous: [settings], apply })).toEqual([]);
  expect(summaryOf(changed, context, { previous: [settings] })).toEqual(["denied error"]);
});

test("an immutable field that a policy always sets is no change", () => {
  const context = mutating("immutable: true, data: {'b': '1'}", ["configmaps"], { operations: ["CREATE", "UPDATE"] });
  expect(summaryOf(settings, context, { previous: [settings] })).toEqual([]);
  expect(summaryOf({ ...settings, data: { a: "2" } }, context, { previous: [settings] })).toEqual(["forbidden error"]);
});

test("the pods of a workload are mutated before Pod Security judges them", () => {
  const template = {
    metadata: { labels: { a: "b" } },
    spec: { hostPID: true, containers: [{ name: "a", image: "a:1" }] },
  };
  const web = {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web" },
    spec: { selector: { matchLabels: { a: "b" } }, template },
  };
  expect(summaryOf(web, [], { podSecurity: "baseline" })).toEqual(["denied error"]);
  expect(summaryOf(web, mutating("spec: Object.spec{hostPID: false}", ["pods"]), { podSecurity: "baseline" })).toEqual(
    [],
  );
});

test("no issue shows a Secret's value", () => {
  const secret = { ...settings, kind: "Secret", data: { a: "aHVudGVyMg==" } };
  for (const fields of ["immutable: object.data.a", "immutable: int(object.data.a) > 0", owner("object.data.a")]) {
    const [issues] = checkAll([secret], { context: mutating(fields, ["secrets"]) });
    expect(issues).toHaveLength(1);
    expect(JSON.stringify(issues)).not.toContain("aHVudGVy");
  }
});

test("a patch of a size beyond all reason is given up", () => {
  const doubled = `['a']${".map(x, [x, x])".repeat(40)}`;
  expect(summaryOf(settings, mutating(`data: ${doubled}`, ["configmaps"]))).toEqual(["unchecked warning"]);
});

describe("what only a cluster knows", () => {
  const byUser = { matchConditions: [{ name: "c", expression: "request.userInfo.username != 'ci'" }] };
  const byLabel = { namespaceSelector: { matchLabels: { tier: "prod" } } };

  test.each([
    ["a condition", (fields) => mutating(fields, ["configmaps"], byUser)],
    ["a Namespace", (fields) => mutating(fields, ["configmaps"], {}, byLabel)],
  ])("%s matters only where the verdict depends on it", (_title, policy) => {
    expect(summaryOf(settings, policy(owner()))).toEqual([]);
    expect(summaryOf(settings, [...policy(owner()), ...WANTS_OWNER])).toEqual(["unchecked warning"]);
    expect(summaryOf(settings, policy(owner("'no label'")))).toEqual(["unchecked warning"]);
    expect(summaryOf(settings, [...policy("immutable: true"), ...WANTS_OWNER])).toEqual(["denied error"]);
  });

  test("a mutation that cannot be worked out may mend a denial", () => {
    const context = [...mutating(owner("request.userInfo.username"), ["configmaps"]), ...WANTS_OWNER];
    expect(summaryOf(settings, context)).toEqual(["unchecked warning", "denied warning"]);
  });
});
