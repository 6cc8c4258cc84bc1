import { check } from "kubekinds";
import { expect, test } from "vitest";
import { refusal, testCluster } from "../../../../test/support/test-cluster.js";

const SERVICES = "/api/v1/namespaces/default/services";
const ADDRESSES = "/apis/networking.k8s.io/v1/ipaddresses";
const service = (name, spec) => ({ metadata: { name }, spec: { type: "NodePort", ports: [{ port: 80 }], ...spec } });

test("a Service keeps its address and node port until it gives them up", async () => {
  const { post, put, remove, names } = await testCluster();
  const { spec } = await post(SERVICES, service("a"));
  const [same, ports] = [{ clusterIP: spec.clusterIP }, [{ port: 80, nodePort: spec.ports[0].nodePort }]];
  expect((await put(`${SERVICES}/a`, service("a"))).spec).toEqual(spec);
  expect(await names(ADDRESSES)).toContain(spec.clusterIP);
  expect(refusal(await post(SERVICES, service("b", same)))).toBe("422 Invalid spec.clusterIPs");
  expect(refusal(await post(SERVICES, service("b", { ports })))).toBe("422 Invalid spec.ports[0].nodePort");
  await put(`${SERVICES}/a`, service("a", { type: "ClusterIP" }));
  expect((await post(SERVICES, service("b", { ports }))).kind).toBe("Service");
  await remove(`${SERVICES}/a`);
  expect(await names(ADDRESSES)).not.toContain(spec.clusterIP);
  expect((await post(SERVICES, service("c", same))).kind).toBe("Service");
});

test.each([
  [{ clusterIP: "192.168.0.1" }, "422 Invalid spec.clusterIPs"],
  [{ clusterIP: "10.96.0.1" }, "422 Invalid spec.clusterIPs"],
  [{ ports: [{ port: 80, nodePort: 80 }] }, "422 Invalid spec.ports[0].nodePort"],
])("%j is refused", async (spec, expected) => {
  expect(refusal(await (await testCluster()).post(SERVICES, service("a", spec)))).toBe(expected);
});

test("a Service can gain a second family, and its protocols share a node port", async () => {
  const { post, patch } = await testCluster();
  const ports = ["TCP", "UDP"].map((protocol) => ({ name: protocol.toLowerCase(), port: 53, protocol }));
  const created = await post(SERVICES, service("a", { ports }));
  const { spec } = await patch(`${SERVICES}/a`, { spec: { ipFamilyPolicy: "RequireDualStack" } });
  expect(spec.clusterIPs).toEqual([created.spec.clusterIP, expect.stringMatching(/^fd00:10:96::/)]);
  expect(spec.ports[1].nodePort).toBe(spec.ports[0].nodePort);
});

test("Services made at once get all the node ports, each its own, and then no more", async () => {
  const { post } = await testCluster();
  const ports = Array.from({ length: 173 }, (_, index) => ({ name: `p${index}`, port: index + 1 }));
  const made = await Promise.all(
    Array.from({ length: 16 }, (_, index) => post(SERVICES, service(`s${index}`, { ports }))),
  );
  expect(new Set(made.flatMap(({ spec }) => spec.ports.map(({ nodePort }) => nodePort))).size).toBe(2768);
  expect(refusal(await post(SERVICES, service("last")))).toBe("500 InternalError");
});

test("a change that repeats a node port fails in the allocator, before it is validated", async () => {
  const { post, put } = await testCluster();
  await post(SERVICES, service("a"));
  const ports = [80, 81].map((port) => ({ port, nodePort: 30080 }));
  expect(refusal(await put(`${SERVICES}/a`, service("a", { ports })))).toBe("500");
});

test("a ServiceCIDR adds addresses, and an IPAddress takes one", async () => {
  const { post } = await testCluster();
  await post("/apis/networking.k8s.io/v1/servicecidrs", {
    metadata: { name: "more" },
    spec: { cidrs: ["10.200.0.0/24"] },
  });
  await post(ADDRESSES, { metadata: { name: "10.200.0.7" }, spec: { parentRef: { resource: "gateways", name: "a" } } });
  expect((await post(SERVICES, service("a", { clusterIP: "10.200.0.5" }))).kind).toBe("Service");
  expect(refusal(await post(SERVICES, service("b", { clusterIP: "10.200.0.7" })))).toBe("422 Invalid spec.clusterIPs");
});

test("a Service that becomes an ExternalName gives up its address and node port", async () => {
  const { post, patch, names } = await testCluster();
  const live = await post(SERVICES, service("a"));
  const change = { type: "ExternalName", externalName: "example.com" };
  expect(
    check({ ...live, spec: { ...live.spec, ...change } }, { previous: live }).filter(
      ({ severity }) => severity === "error",
    ),
  ).toEqual([]);
  const { spec } = await patch(`${SERVICES}/a`, { spec: change });
  expect([spec.type, spec.clusterIPs, spec.ports[0].nodePort]).toEqual(["ExternalName", undefined, undefined]);
  expect(await names(ADDRESSES)).not.toContain(live.spec.clusterIP);
});
