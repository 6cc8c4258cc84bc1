import { Deployment } from "@kubekinds/apps-v1";
import { merge as mergeApps } from "@kubekinds/apps-v1/updates";
import { merge } from "kubekinds";
import { expect, test } from "vitest";

const main = {
  name: "main",
  image: "web:1",
  args: ["a"],
  env: [
    { name: "A", value: "1" },
    { name: "B", value: "2" },
  ],
  ports: [{ containerPort: 53 }],
};
const proxy = { name: "proxy", image: "proxy:1" };
const withContainers = (...containers) => ({ spec: { template: { spec: { containers } } } });
const base = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web", labels: { a: "1", b: "2" }, finalizers: ["x/a"] },
  ...withContainers(main, proxy),
};
const containersAfter = (...containers) => merge(base, withContainers(...containers)).spec.template.spec.containers;

function objectsIn(value) {
  return typeof value === "object" && value ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

test("merges lists by their keys, and replaces those that have none", () => {
  expect(
    containersAfter({
      name: "main",
      args: ["b"],
      env: [
        { name: "B", value: "3" },
        { name: "C", value: "4" },
      ],
    }),
  ).toStrictEqual([
    { ...main, args: ["b"], env: [main.env[0], { name: "B", value: "3" }, { name: "C", value: "4" }] },
    proxy,
  ]);
});

test("merges maps and sets, in turn, and passes over an overlay that is false", () => {
  const overlays = [
    { metadata: { labels: { a: null, c: "3" }, finalizers: ["x/b"] } },
    false,
    { metadata: { labels: { c: "4" }, name: undefined } },
  ];
  expect(merge(base, ...overlays).metadata).toStrictEqual({
    name: "web",
    labels: { b: "2", c: "4" },
    finalizers: ["x/b", "x/a"],
  });
});

test("deletes and replaces items", () => {
  expect(containersAfter({ name: "main", $patch: "delete" })).toStrictEqual([proxy]);
  expect(containersAfter({ name: "main", image: "web:2", $patch: "replace" })).toStrictEqual([
    { name: "main", image: "web:2" },
    proxy,
  ]);
  expect(containersAfter({ $patch: "replace" }, { ...proxy, tty: null })).toStrictEqual([proxy]);
});

test("tells ports apart by protocol, if the overlay gives one", () => {
  const portsAfter = (port) => containersAfter({ name: "main", ports: [port] })[0].ports;
  expect(portsAfter({ containerPort: 53, protocol: "UDP" })).toStrictEqual([
    { containerPort: 53 },
    { containerPort: 53, protocol: "UDP" },
  ]);
  expect(portsAfter({ containerPort: 53, protocol: "TCP" })).toStrictEqual([{ containerPort: 53, protocol: "TCP" }]);
  expect(portsAfter({ containerPort: 53, name: "dns" })).toStrictEqual([{ containerPort: 53, name: "dns" }]);
});

test("shares nothing with its inputs, and changes none", () => {
  const overlay = withContainers(
    { name: "main", args: ["b"], resources: { limits: { cpu: 1 } } },
    { name: "new", env: [{ name: "A" }] },
  );
  const before = structuredClone([base, overlay]);
  const inputs = new Set(objectsIn([base, overlay]));
  expect(objectsIn([merge(base), merge(base, overlay)]).filter((object) => inputs.has(object))).toEqual([]);
  expect([base, overlay]).toStrictEqual(before);
});

test("keeps the class of the base, and takes instances as overlays", () => {
  const merged = mergeApps(new Deployment(base), new Deployment({ metadata: { name: "other" } }));
  expect(merged).toBeInstanceOf(Deployment);
  expect(merged.toJSON()).toEqual({ ...base, metadata: { ...base.metadata, name: "other" } });
});

test("takes __proto__ as a key like any other", () => {
  const { labels } = merge(base, JSON.parse('{"metadata": {"labels": {"__proto__": {"polluted": "yes"}}}}')).metadata;
  expect([Object.keys(labels), labels.polluted]).toEqual([["a", "b", "__proto__"], undefined]);
});

test("merges the pod template in a Rollout, and only the maps of a kind that it does not know", () => {
  const overlay = withContainers({ name: "proxy", image: "proxy:2" });
  const containersOf = (apiVersion, kind) =>
    merge({ ...base, apiVersion, kind }, overlay).spec.template.spec.containers;
  expect(containersOf("argoproj.io/v1alpha1", "Rollout")).toEqual([main, { name: "proxy", image: "proxy:2" }]);
  expect(containersOf("example.com/v1", "Widget")).toEqual([{ name: "proxy", image: "proxy:2" }]);
});

test.each([
  [() => containersAfter({ image: "web:2" }), "overlay 1: spec.template.spec.containers[0] has no name"],
  [() => merge(base, {}, { kind: "Service" }), 'overlay 2: kind is "Service"'],
  [() => merge(base, { spec: { $patch: "remove" } }), "spec.$patch"],
  [() => merge({ spec: {} }), "apiVersion and kind"],
  [() => mergeApps({ apiVersion: "v1", kind: "Service" }), "no kind of this group"],
])("refuses a misuse (%#)", (use, message) => expect(use).toThrow(message));
