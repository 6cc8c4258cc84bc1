import { Pod } from "@kubekinds/core-v1";
import { summarize } from "@kubekinds/testing";
import fc from "fast-check";
import { check, checkAll, withDefaults } from "kubekinds";
import { expect, test } from "vitest";
import { crd, kiln, object as schemaOf } from "../../../test/support/crds.js";
import { GROUPS } from "../../kubekinds/generated/groups.js";
import { UPDATES } from "../../kubekinds/generated/updates.js";
import {
  configMap,
  deployment,
  firstOf,
  ingress,
  namespace,
  object,
  pod,
  rollout,
  service,
  statefulSet,
} from "../../kubekinds/test/set-objects.js";
import { Cluster } from "./cluster.js";
import { allModules } from "./features.js";
import { KindRegistry } from "./kinds/registry.js";

const onHost = pod({ "spec.hostPID": true });
const baseline = namespace({ enforce: "baseline" }, "shop");

test("each object has its own issues, in order, whatever it is", () => {
  const objects = [pod(), 7, pod({ "metadata.name": "Web" }), null];
  expect(checkAll(objects)).toEqual(objects.map((object) => check(object)));
});

test("an issue names the second object, and where it is", () => {
  const options = { namespace: "shop" };
  const related = { kind: "Namespace", name: "shop", field: 'metadata.labels["pod-security.kubernetes.io/enforce"]' };
  expect(checkAll([new Pod(onHost), baseline], options)).toMatchObject([
    [
      {
        code: "denied",
        rule: "podSecurity",
        params: { level: "baseline", control: "hostNamespaces" },
        message: expect.stringContaining("Namespace shop"),
        related: { ...related, in: "objects", index: 1 },
      },
    ],
    [],
  ]);
  expect(checkAll([onHost], { ...options, context: [baseline] })).toMatchObject([
    [{ related: { ...related, in: "context", index: 0 } }],
  ]);
});

test("objects that name no namespace go to the default one, or where the option says", () => {
  expect(firstOf([onHost, baseline])).toEqual([]);
  expect(firstOf([onHost, namespace({ enforce: "baseline" })])).toEqual(["denied spec.hostPID"]);
  expect(
    firstOf([pod({ "spec.hostPID": true, "metadata.namespace": "blog" }), baseline], { namespace: "shop" }),
  ).toEqual([]);
});

test("the context is not judged, and an object of the set takes the place of its own there", () => {
  const context = [baseline, onHost, { kind: 7 }];
  expect(checkAll([namespace({}, "shop"), onHost], { namespace: "shop", context })).toEqual([[], []]);
});

test("the items of a List are members, with their place in it", () => {
  const list = {
    apiVersion: "v1",
    kind: "List",
    items: [baseline, { apiVersion: "v1", kind: "PodList", items: [onHost] }],
  };
  expect(checkAll([list], { namespace: "shop" })).toMatchObject([
    [
      {
        field: "items[1].items[0].spec.hostPID",
        related: { path: ["items", 0, "metadata", "labels", expect.any(String)] },
      },
    ],
  ]);
});

test("previous objects pair by identity", () => {
  const moved = deployment("web", { "spec.selector.matchLabels.tier": "a", "spec.template.metadata.labels.tier": "a" });
  const issues = checkAll([deployment("api"), moved], {
    previous: [deployment("web", { "metadata.namespace": "default" })],
  });
  expect(issues.map((own) => own.map(({ field }) => field))).toEqual([[], ["spec.selector"]]);
});

test.each([
  { namespace: "Shop" },
  { podSecurity: "restriced" },
  { podSecurity: "baseline:1.34" },
  { context: "a" },
  { previous: {} },
  { kubernetesVersion: "1.2" },
])("the options %j are refused", (options) =>
  expect(checkAll([pod(), baseline], options).map(summarize)).toEqual([["options"], ["options"]]),
);

test("an object of the wrong shape gets no more issues, and others still find it", () => {
  const user = pod({ "spec.containers.0.envFrom": [{ configMapRef: { name: "settings" } }] });
  expect(checkAll([user, configMap("settings", 3)], { references: true }).map(summarize)).toEqual([[], ["type data"]]);
});

test("an object gets at most a thousand warnings from its set", () => {
  const user = pod({ "spec.imagePullSecrets": Array.from({ length: 1003 }, (_, index) => ({ name: `s${index}` })) });
  const [issues] = checkAll([user], { references: true });
  expect(issues).toHaveLength(1001);
  expect(issues.at(-1)).toMatchObject({
    code: "limit",
    severity: "warning",
    message: expect.stringContaining("3 more"),
  });
});

test("a getter that throws, and a List that holds itself, each get an issue", () => {
  const list = { apiVersion: "v1", kind: "List", items: [] };
  list.items.push(list);
  const hostile = Object.defineProperty(pod(), "spec", { enumerable: true, get: () => expect.fail("no") });
  expect(checkAll([hostile, list]).map((issues) => issues.map(({ code }) => code))).toEqual([["unchecked"], ["limit"]]);
});

test("whatever one field of a member holds, every object is checked and none is changed", () => {
  const objects = [
    namespace({ enforce: "restricted" }),
    deployment("web", {
      "spec.template.spec.volumes": [{ name: "a", configMap: { name: "a", items: [{ key: "b", path: "b" }] } }],
    }),
    configMap("a", { a: "" }),
    service(),
    statefulSet(),
    ingress({ name: "web", port: { number: 80 } }),
    rollout(
      { blueGreen: { activeService: "web" } },
      { "spec.workloadRef": { apiVersion: "apps/v1", kind: "Deployment", name: "web" } },
    ),
  ];
  const pathsIn = (value, path) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
      : [];
  const property = fc.property(
    fc.constantFrom(...pathsIn(objects, [])),
    fc.constantFrom(null, 0, "", "x", [], {}, [null], { a: null }),
    (path, value) => {
      const edited = structuredClone(objects);
      path.slice(0, -1).reduce((parent, key) => parent[key], edited)[path.at(-1)] = value;
      const before = structuredClone(edited);
      expect(
        checkAll(edited, { references: true })
          .flat()
          .filter(({ code }) => code === "unchecked"),
      ).toEqual([]);
      expect(edited).toEqual(before);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});

const KILN = crd(schemaOf({ size: { type: "integer", maximum: 9, default: 1 } }));
const list = (...items) => ({ apiVersion: "v1", kind: "List", items });

test("storing a CRD serves its kind, wherever it stands, and for that call alone", () => {
  const tooLarge = kiln({ size: 10 });
  expect(firstOf([tooLarge, KILN])).toEqual(["range spec.size"]);
  expect(firstOf([tooLarge], { context: [list(KILN)] })).toEqual(["range spec.size"]);
  expect(summarize(check(list(tooLarge, KILN)))).toEqual(["range items[0].spec.size"]);
  expect(withDefaults(list(kiln({}), KILN)).items[0].spec).toEqual({ size: 1 });
  expect(firstOf([tooLarge])).toEqual(["unknown-kind apiVersion"]);
});

test("a version that the CRD does not serve gets a suggestion, and a malformed CRD is no pass", () => {
  const [[unserved]] = checkAll([{ ...kiln({}), apiVersion: "pottery.example/v2" }, KILN]);
  expect(unserved.message).toContain('did you mean "pottery.example/v1"');
  expect(firstOf([kiln({})], { context: [crd({ type: 3 })] })).toEqual(["unchecked"]);
});

const reselected = deployment("web", {
  "spec.selector.matchLabels.app": "a",
  "spec.template.metadata.labels.app": "a",
});

test("the items of a List pair as the objects of a set do", () => {
  const previous = list(deployment("web", { "metadata.namespace": "default" }));
  expect(summarize(check(list(reselected), { previous }))).toEqual(["forbidden items[0].spec.selector"]);
});

test.each([
  ["its namesake", [deployment()], ["forbidden spec.selector"]],
  ["a stub that no server would store", [deployment("web", { spec: {} })], []],
  ["two that cannot be told apart", [deployment(), deployment()], []],
  ["one in another namespace", [deployment("web", { "metadata.namespace": "shop" })], []],
])("an object changes what the context has: %s", (_, context, issues) => {
  expect(firstOf([reselected], { context })).toEqual(issues);
});

test("a change to the context is refused only if it would be however it is sent", () => {
  const objects = [deployment("web", { "spec.strategy": { type: "Recreate" } })];
  expect(firstOf(objects, { context: [deployment()] })).toEqual([]);
  expect(firstOf(objects, { context: [deployment()], apply: "server" })).toEqual([
    "forbidden spec.strategy.rollingUpdate",
  ]);
});

test("the chain gives the stored object, with what an apply keeps and what admission adds", () => {
  const requestsFor = (...objects) => objects.map((value) => ({ read: () => value }));
  const live = configMap("a", { theirs: "1" });
  live.metadata.uid = "1";
  const limits = { limits: [{ type: "Container", default: { cpu: "1000m" } }] };
  const context = requestsFor(live, object("v1", "LimitRange", "a", { spec: limits }));
  const kinds = new KindRegistry(allModules(GROUPS, UPDATES));
  const [settings, web, unknown] = Cluster.apply(
    kinds,
    {},
    context,
    requestsFor(configMap("a", { ours: "2" }), pod(), kiln({})),
  );
  expect(settings.stored().data).toEqual({ theirs: "1", ours: "2" });
  expect(web.stored().spec).toMatchObject({
    dnsPolicy: "ClusterFirst",
    containers: [{ resources: { limits: { cpu: "1" } } }],
  });
  expect(unknown.stored()).toBeUndefined();
});

test("a CRD in the set serves the context's objects too", () => {
  const spec = { ...KILN.spec, scope: "Cluster" };
  const earlier = kiln({ size: 5 });
  const resourceRules = [{ apiGroups: [""], apiVersions: ["v1"], operations: ["*"], resources: ["pods"] }];
  const policy = object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "a", {
    spec: {
      paramKind: { apiVersion: earlier.apiVersion, kind: earlier.kind },
      matchConstraints: { resourceRules },
      validations: [{ expression: "params.spec.size < 5" }],
    },
  });
  const paramRef = { name: earlier.metadata.name, parameterNotFoundAction: "Allow" };
  const binding = object(policy.apiVersion, "ValidatingAdmissionPolicyBinding", "a", {
    spec: { policyName: "a", paramRef, validationActions: ["Deny"] },
  });
  expect(firstOf([pod(), { ...KILN, spec }], { context: [policy, binding, earlier] })).toEqual(["denied"]);
});

test.each([
  [{ apiVersion: "v1", kind: "List", item: [pod()] }, "required items"],
  [{ apiVersion: 1, kind: "PodList", items: [] }, "type apiVersion"],
])("a list that kubectl cannot send is no pass", (value, issue) => {
  expect(summarize(check(value))).toEqual([issue]);
});

test("withDefaults throws only at what the server cannot decode, and names the kind", () => {
  const resources = { requests: { memory: "much" } };
  const stored = withDefaults(rollout({ canary: {} }, { "spec.template.spec.containers.0.resources": resources }));
  expect(stored.spec.template.spec.containers[0].resources).toEqual(resources);
  expect(() => withDefaults(configMap("a", 3))).toThrow('ConfigMap "a" is not valid');
});

test("a typed list's own fields are checked", () => {
  const typed = { apiVersion: "v1", kind: "ConfigMapList", items: [configMap("a", {})] };
  expect(firstOf([{ ...typed, metadata: { continue: "" } }])).toEqual([]);
  expect(firstOf([{ ...typed, itmes: [] }])).toEqual(["unknown-field itmes"]);
  expect(firstOf([{ ...typed, metadata: 3 }])).toEqual(["type metadata"]);
});

test("a kind of the user's that throws gives an issue", () => {
  const kinds = [{ apiVersion: "pottery.example/v1", kind: "Kiln", check: () => expect.fail("no") }];
  expect(summarize(check(list(kiln({})), { kinds }))).toEqual(["unchecked items[0]"]);
});
