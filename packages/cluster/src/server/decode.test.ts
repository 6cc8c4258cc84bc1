import { expect, test } from "vitest";
import { createCluster } from "../../../kubekinds/dist/cluster.js";

const AUTOSCALER = (version) => `/apis/autoscaling/${version}/namespaces/default/horizontalpodautoscalers`;
const PREFIX = "autoscaling.alpha.kubernetes.io/";
const spec = { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 3 };
const metadata = { name: "a" };
const contentType = "application/merge-patch+json";
const usage = (name) => ({
  type: "Resource",
  resource: { name, target: { type: "Utilization", averageUtilization: 50 } },
});

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const KILN = { apiVersion: "example.com/v1", kind: "Kiln", metadata };
const kilns = (versions) => ({
  metadata: { name: "kilns.example.com" },
  spec: { group: "example.com", scope: "Cluster", names: { kind: "Kiln", plural: "kilns" }, versions },
});

async function created(path, body, kubernetesVersion = "1.34") {
  const cluster = await createCluster({ kubernetesVersion });
  const reply = await cluster.request("POST", path, { body: { metadata, ...body } });
  return { cluster, ...reply, get: async (other) => (await cluster.request("GET", `${other}/a`)).body };
}

test("a reply has what Go writes for unset fields, and an empty list is none once it is stored", async () => {
  expect((await created("/apis/rbac.authorization.k8s.io/v1/clusterroles", { rules: [] })).body.rules).toBeNull();
  expect((await created(AUTOSCALER("v2"), { spec })).body.status).toStrictEqual({
    desiredReplicas: 0,
    currentMetrics: null,
  });
  const { status } = (await created("/api/v1/nodes", {})).body;
  expect(status).toMatchObject({ daemonEndpoints: { kubeletEndpoint: { Port: 0 } }, nodeInfo: { bootID: "" } });
});

test("what a kind does to a new object meets no null", async () => {
  const { body } = await created("/apis/discovery.k8s.io/v1/namespaces/default/endpointslices", {
    addressType: "IPv4",
  });
  expect(body).toMatchObject({ endpoints: null, ports: null });
});

test.each([
  ["1.33", { creationTimestamp: null }],
  ["1.34", {}],
])("a template's metadata in %s is %j", async (release, expected) => {
  const template = { spec: { containers: [{ name: "web", image: "web" }] } };
  const { body } = await created("/api/v1/namespaces/default/podtemplates", { template }, release);
  expect(body.template.metadata).toStrictEqual(expected);
});

test("an autoscaler without a CPU target has none in v1", async () => {
  const { get } = await created(AUTOSCALER("v2"), { spec: { ...spec, metrics: [usage("memory")] } });
  expect((await get(AUTOSCALER("v1"))).spec).toEqual({ ...spec, minReplicas: 1 });
});

test("in v1, only the status subresource writes the annotations of the status, and it leaves the spec alone", async () => {
  const metrics = [usage("cpu"), usage("memory")];
  const { cluster, get } = await created(AUTOSCALER("v2"), { spec: { ...spec, metrics } });
  const body = (type) => ({
    metadata: { annotations: { [`${PREFIX}conditions`]: `[{"type":"${type}","status":"True"}]` } },
  });
  await cluster.request("PATCH", `${AUTOSCALER("v1")}/a/status`, { body: body("Kept"), contentType });
  expect((await get(AUTOSCALER("v2"))).spec.metrics).toEqual(metrics);
  await cluster.request("PATCH", `${AUTOSCALER("v1")}/a`, { body: body("Ignored"), contentType });
  expect((await get(AUTOSCALER("v2"))).status.conditions).toMatchObject([{ type: "Kept" }]);
});

test("a fault in an annotation is refused at its place in v2", async () => {
  const annotations = { [`${PREFIX}behavior`]: '{"scaleUp":{}}' };
  const { body } = await created(AUTOSCALER("v1"), { metadata: { ...metadata, annotations }, spec });
  expect(body.details.causes).toMatchObject([{ field: "spec.behavior.scaleUp.policies" }]);
});

test("both groups serve the same Events", async () => {
  const event = { involvedObject: { namespace: "default" }, message: "done" };
  const { get } = await created("/api/v1/namespaces/default/events", event);
  expect(await get("/apis/events.k8s.io/v1/namespaces/default/events")).toMatchObject({
    note: "done",
    eventTime: null,
  });
});

test("a priority level keeps its zero shares through v1beta3", async () => {
  const path = (version) => `/apis/flowcontrol.apiserver.k8s.io/${version}/prioritylevelconfigurations`;
  const limited = { nominalConcurrencyShares: 0, limitResponse: { type: "Reject" } };
  const { cluster, get } = await created(path("v1"), { spec: { type: "Limited", limited } }, "1.31");
  const reply = await cluster.request("PUT", `${path("v1beta3")}/a`, { body: await get(path("v1beta3")) });
  expect(reply.body.spec.limited.nominalConcurrencyShares).toBe(0);
  expect((await get(path("v1"))).spec.limited.nominalConcurrencyShares).toBe(0);
});

test("a status gets its defaults, and loses its gated fields", async () => {
  const node = await created("/api/v1/nodes", { status: { capacity: { cpu: "1.0001" }, config: {} } });
  expect(node.body.status).toMatchObject({ capacity: { cpu: "1001m" }, allocatable: { cpu: "1001m" } });
  expect(node.body.status.config).toBeUndefined();
  const path = "/api/v1/namespaces/default/pods";
  const { cluster, body } = await created(path, { spec: { containers: [{ name: "web", image: "web" }] } }, "1.33");
  const status = { ...body.status, podIP: "10.0.0.1", observedGeneration: 1 };
  const reply = await cluster.request("PUT", `${path}/a/status`, { body: { ...body, status } });
  expect(reply.body.status).toStrictEqual({ ...body.status, podIP: "10.0.0.1", podIPs: [{ ip: "10.0.0.1" }] });
});

test("a device's taint has the time of the write", async () => {
  const cluster = await createCluster({ kubernetesVersion: "1.34", now: () => new Date(0) });
  const body = { metadata, spec: { taint: { key: "broken", effect: "NoSchedule" } } };
  const reply = await cluster.request("POST", "/apis/resource.k8s.io/v1alpha3/devicetaintrules", { body });
  expect(reply.body.spec.taint.timeAdded).toBe("1970-01-01T00:00:00Z");
});

test("a CPU utilization that is written in v1 gains no value", async () => {
  const { cluster, get } = await created(AUTOSCALER("v1"), { spec });
  const body = { status: { currentCPUUtilizationPercentage: 2 } };
  await cluster.request("PATCH", `${AUTOSCALER("v1")}/a/status`, { body, contentType });
  expect((await get(AUTOSCALER("v2"))).status.currentMetrics[0].resource.current).toEqual({ averageUtilization: 2 });
});

test("a default that was only read makes a revision when it is first written", async () => {
  const path = "/api/v1/namespaces/default/persistentvolumeclaims";
  const claim = { spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } };
  const { cluster, body } = await created(path, claim);
  const rewrite = async () => (await cluster.request("PATCH", `${path}/a`, { body: {}, contentType })).body.metadata;
  const first = await rewrite();
  expect(first.resourceVersion).not.toBe(body.metadata.resourceVersion);
  expect(await rewrite()).toEqual(first);
});

test("a custom resource is read with the defaults of its storage version, and of no other", async () => {
  const version = (name, storage, properties) => ({
    name,
    storage,
    served: true,
    schema: { openAPIV3Schema: { type: "object", properties } },
  });
  const [plain, defaulted] = [{ type: "integer" }, { type: "integer", default: 1 }];
  const versions = [
    version("v1", true, { heat: defaulted, cone: plain }),
    version("v2", false, { heat: plain, cone: defaulted }),
  ];
  const { cluster, get } = await created(CRDS, kilns(versions));
  await cluster.request("POST", "/apis/example.com/v1/kilns", { body: KILN });
  const { heat, cone } = await get("/apis/example.com/v2/kilns");
  expect([heat, cone]).toEqual([1, undefined]);
});

test("a patch that leaves a template with no containers is refused", async () => {
  const path = "/api/v1/namespaces/default/podtemplates";
  const { cluster } = await created(path, { template: { spec: { containers: [{ name: "web", image: "web" }] } } });
  expect((await cluster.request("PATCH", `${path}/a`, { body: { template: null }, contentType })).status).toBe(422);
});

test("a custom resource's status has its defaults", async () => {
  const status = {
    type: "object",
    default: {},
    properties: { phase: { type: "string", default: "Cold" }, heat: { type: "integer" } },
  };
  const schema = { openAPIV3Schema: { type: "object", properties: { status } } };
  const versions = [{ name: "v1", storage: true, served: true, schema, subresources: { status: {} } }];
  const { cluster } = await created(CRDS, kilns(versions));
  const { body } = await cluster.request("POST", "/apis/example.com/v1/kilns", { body: KILN });
  expect(body.status).toEqual({ phase: "Cold" });
  const reply = await cluster.request("PUT", "/apis/example.com/v1/kilns/a/status", {
    body: { ...body, status: { heat: 1 } },
  });
  expect(reply.body.status).toEqual({ phase: "Cold", heat: 1 });
});

test("a load balancer's address has a mode", async () => {
  const path = "/api/v1/namespaces/default/services";
  const { cluster } = await created(path, { spec: { type: "LoadBalancer", ports: [{ port: 80 }] } });
  const body = { status: { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } } };
  const reply = await cluster.request("PATCH", `${path}/a/status`, { body, contentType });
  expect(reply.body.status.loadBalancer.ingress).toEqual([{ ip: "192.0.2.1", ipMode: "VIP" }]);
});

test("a slice counts a generation for a field that is then dropped", async () => {
  const path = "/apis/resource.k8s.io/v1/resourceslices";
  const slice = { driver: "gpu.example.com", nodeName: "a", pool: { name: "a", resourceSliceCount: 1 } };
  const { cluster } = await created(path, { spec: slice });
  const patched = async (change) =>
    (await cluster.request("PATCH", `${path}/a`, { body: { spec: change }, contentType })).body;
  expect((await patched({ devices: [] })).metadata.generation).toBe(1);
  expect((await patched({ sharedCounters: [{ name: "a" }] })).metadata.generation).toBe(2);
});

test.each([
  ["1.32", {}],
  ["1.33", undefined],
])("with its gate off, a node's features in %s are %j", async (kubernetesVersion, expected) => {
  const cluster = await createCluster({ kubernetesVersion, featureGates: { SupplementalGroupsPolicy: false } });
  const { body } = await cluster.request("POST", "/api/v1/nodes", { body: { metadata, status: { features: {} } } });
  expect(body.status.features).toEqual(expected);
});

test.each([
  ["1.35", 1],
  ["1.36", undefined],
])("a ServiceCIDR that is created in %s keeps %s of its conditions", async (release, count) => {
  const body = { spec: { cidrs: ["10.1.0.0/16"] }, status: { conditions: [{ type: "Ready", status: "True" }] } };
  const reply = await created("/apis/networking.k8s.io/v1/servicecidrs", body, release);
  expect(reply.body.status.conditions?.length).toBe(count);
});
