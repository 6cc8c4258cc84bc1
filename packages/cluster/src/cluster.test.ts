import { Pod } from "@kubekinds/core-v1";
import { summarize } from "@kubekinds/testing";
import fc from "fast-check";
import { check, checkAll } from "kubekinds";
import { expect, test } from "vitest";
import {
  configMap,
  deployment,
  firstOf,
  ingress,
  namespace,
  pod,
  rollout,
  service,
  statefulSet,
} from "../../kubekinds/test/set-objects.js";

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
