import { summarize } from "@kubekinds/testing";
import { checkAll } from "kubekinds";
import { expect, test } from "vitest";
import { configMap, deployment, object, service } from "../../../kubekinds/test/set-objects.js";

const all = (objects, options) => checkAll(objects, options).map(summarize);
const onPort = (name, nodePort, edits = {}) =>
  service(name, { "spec.type": "NodePort", "spec.ports.0.nodePort": nodePort, ...edits });

test("a node port has one Service in the whole cluster, whatever the protocol", () => {
  const other = onPort("b", 30080, { "metadata.namespace": "blog", "spec.ports.0.protocol": "UDP" });
  expect(checkAll([onPort("a", 30080), other, onPort("c", 30081)])).toMatchObject([
    [],
    [
      {
        code: "duplicate",
        severity: "error",
        field: "spec.ports[0].nodePort",
        related: { name: "a", field: "spec.ports[0].nodePort" },
      },
    ],
    [],
  ]);
});

test("a Service may use its node port for two protocols", () => {
  expect(
    all([onPort("a", 30053, { "spec.ports.1": { name: "udp", port: 80, protocol: "UDP", nodePort: 30053 } })]),
  ).toEqual([[]]);
});

test("the context holds a node port until the set moves it", () => {
  const context = [onPort("a", 30080)];
  expect(all([onPort("b", 30080)], { context })).toEqual([["duplicate spec.ports[0].nodePort"]]);
  expect(all([onPort("a", 30080)], { context })).toEqual([[]]);
  expect(all([onPort("b", 30080), onPort("a", 30081)], { context })).toEqual([[], []]);
});

test("a cluster IP has one Service, however it is spelt, and None is no address", () => {
  const at = (name, ip) => service(name, { "spec.clusterIP": ip, "spec.clusterIPs": [ip] });
  const issues = all([at("a", "fd00::1"), at("b", "fd00:0::1"), at("c", "None"), at("d", "None")]);
  expect(issues.map((own) => own.filter((issue) => issue.startsWith("duplicate")))).toEqual([
    [],
    ["duplicate spec.clusterIP"],
    [],
    [],
  ]);
});

test("the same object twice names what would be lost, and no value", () => {
  const secret = (stringData) => object("v1", "Secret", "keys", { stringData });
  const [first, [issue]] = checkAll([
    secret({ kept: "same", gone: "hunter2", changed: "a" }),
    secret({ kept: "same", changed: "b" }),
  ]);
  expect(first).toEqual([]);
  expect(issue).toMatchObject({ code: "duplicate", severity: "warning", related: { index: 0 } });
  expect(issue.message).toMatch(/stringData\.gone, stringData\.changed would be lost/);
  expect(issue.message).not.toMatch(/hunter2|kept/);
});

test("a kind with no namespace is the same object in any, and so is one in another API version", () => {
  const role = (namespace) =>
    object("rbac.authorization.k8s.io/v1", "ClusterRole", "a", {}, { "metadata.namespace": namespace });
  const spec = { maxReplicas: 2, scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" } };
  const scaler = (version) => object(`autoscaling/${version}`, "HorizontalPodAutoscaler", "a", { spec });
  const repeated = ["warning duplicate metadata.name"];
  expect(all([role("a"), role("b"), scaler("v1"), scaler("v2")])).toEqual([[], repeated, [], repeated]);
});

test("these are not the same object", () => {
  const generated = { ...configMap(), metadata: { generateName: "run-" } };
  const hook = { ...configMap("web"), metadata: { name: "web", annotations: { "helm.sh/hook": "pre-install" } } };
  const objects = [
    configMap("web"),
    service(),
    deployment(),
    deployment("web", { "metadata.namespace": "blog" }),
    generated,
    generated,
    hook,
  ];
  expect(all(objects).flat()).toEqual([]);
});
