import { createCluster } from "@kubekinds/cluster";
import { expect, test } from "vitest";
import { CASES } from "../../../../test/support/admission-cases.js";
import { configMap, deployment, pod, rollout } from "../../../../test/support/objects.js";
import { CONFIG_MAPS, DEPLOYMENTS, KILNS, PODS, testCluster } from "../../../../test/support/test-cluster.js";
import { Deployment as PlainDeployment } from "../../../apps-v1/dist/index.js";
import { Deployment } from "../../../apps-v1/dist/updates.js";
import { HorizontalPodAutoscaler } from "../../../autoscaling-v1/dist/updates.js";
import { HorizontalPodAutoscaler as AutoscalerV2 } from "../../../autoscaling-v2/dist/updates.js";

test("the engine's own entry serves the core group and the kinds that it is given", async () => {
  const statusOf = async (options) =>
    (await (await createCluster(options)).request("POST", DEPLOYMENTS, { body: deployment })).status;
  expect([await statusOf({ objects: [configMap] }), await statusOf({ kinds: [Deployment] })]).toEqual([404, 201]);
  expect(await statusOf({ kinds: [PlainDeployment] })).toBe(201);
});

test("a cluster serves the kinds of its release, and the shipped custom ones", async () => {
  const statusIn = async (kubernetesVersion) =>
    (await (await testCluster({ kubernetesVersion })).cluster.request("GET", "/apis/resource.k8s.io/v1/deviceclasses"))
      .status;
  expect([await statusIn("1.33"), await statusIn("1.34")]).toEqual([404, 200]);
  const { get } = await testCluster({ objects: [{ ...rollout, spec: { ...rollout.spec, replicas: 2 } }] });
  const scale = await get(`/apis/argoproj.io/v1alpha1/namespaces/default/rollouts/${rollout.metadata.name}/scale`);
  expect(scale.kind).toBe("Scale");
});

test.each([
  [{ kubernetesVersion: "1.2" }, "kubernetesVersion"],
  [{ featureGates: { HPAScaleToZeo: true } }, "HPAScaleToZero"],
  [{ objects: [{ ...configMap, dta: {} }] }, "dta is not a known field"],
  [{ objects: [{ ...configMap, kind: "ConfigMab" }] }, '"ConfigMap"'],
  [{ now: () => {} }, "now gave undefined"],
  [{ now: () => new Date("soon") }, "a valid Date"],
  [{ objects: [null] }, "an object"],
  [{ objects: configMap }, "list of objects"],
  [{ kinds: [{}] }, "kinds"],
  [{ conversions: { a: 5 } }, "conversions"],
  [{ webhooks: [{ kind: { apiVersion: "apps/v2", kind: "Deployment" }, validate() {} }] }, "not served"],
])("a cluster does not start with %j", async (options, message) => {
  await expect(testCluster(options)).rejects.toThrow(message);
});

test("the first objects may label a Namespace that every cluster has", async () => {
  const objects = [{ apiVersion: "v1", kind: "Namespace", metadata: { name: "default", labels: { a: "b" } } }];
  expect(await (await testCluster({ objects })).names("/api/v1/namespaces?labelSelector=a=b")).toEqual(["default"]);
});

test("with only some groups, scale, autoscalers of v1 and the system's priorities work", async () => {
  const spec = { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 2 };
  const critical = { ...pod, spec: { ...pod.spec, priorityClassName: "system-node-critical" } };
  const objects = [deployment, critical, new HorizontalPodAutoscaler({ metadata: { name: "web" }, spec })];
  await expect(createCluster({ objects: [deployment] })).rejects.toThrow('"@kubekinds/apps-v1/updates"');
  const cluster = await createCluster({ kinds: [Deployment, HorizontalPodAutoscaler, AutoscalerV2], objects });
  const options = { body: { spec: { replicas: 3 } }, contentType: "application/merge-patch+json" };
  expect((await cluster.request("PATCH", `${DEPLOYMENTS}/web/scale`, options)).body.spec).toEqual({ replicas: 3 });
  const annotations = { "autoscaling.alpha.kubernetes.io/metrics": '[{ "type": "Weather" }]' };
  const body = new HorizontalPodAutoscaler({ metadata: { name: "odd", annotations }, spec });
  const path = "/apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers";
  expect((await cluster.request("POST", path, { body })).status).toBe(422);
});

test("the first objects may come in any order, and may be on their way out", async () => {
  const ownerReferences = [{ apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", name: "a", uid: "1" }];
  const objects = [
    { ...pod, spec: { ...pod.spec, priorityClassName: "high" } },
    { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", ownerReferences } },
    { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: "a", uid: "1" } },
    { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "high" }, value: 5 },
    { ...configMap, metadata: { name: "a", finalizers: ["example.com/a"], deletionTimestamp: "2030-01-01T00:00:00Z" } },
  ];
  const { get } = await testCluster({ objects });
  expect((await get("/api/v1/namespaces/shop")).status.phase).toBe("Active");
  expect((await get(`${PODS}/web`)).spec.priority).toBe(5);
  expect((await get(`${CONFIG_MAPS}/a`)).metadata.deletionTimestamp).toBeDefined();
});

test("a cluster starts with all that was read from another", async () => {
  const [metadata, hard] = [{ name: "a" }, { pods: "1" }];
  const first = await testCluster({
    objects: [
      { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: { hard }, status: { hard, used: hard } },
      {
        apiVersion: "batch/v1",
        kind: "Job",
        metadata,
        spec: { template: { spec: { ...pod.spec, restartPolicy: "Never" } } },
      },
      { apiVersion: "v1", kind: "Service", metadata, spec: { ports: [{ port: 80 }] } },
      pod,
    ],
  });
  const paths = [
    "/apis/networking.k8s.io/v1/ipaddresses",
    "/api/v1/resourcequotas",
    "/apis/batch/v1/jobs",
    "/api/v1/services",
    PODS,
  ];
  const dump = async ({ get }) =>
    (await Promise.all(paths.map((path) => get(path)))).flatMap(({ apiVersion, kind, items }) =>
      items.map((item) => ({ ...item, apiVersion, kind: kind.replace(/List$/, "") })),
    );
  const objects = await dump(first);
  expect((await dump(await testCluster({ objects }))).map(({ spec }) => spec)).toEqual(objects.map(({ spec }) => spec));
});

test("what another cluster has admitted is stored as it was read", async () => {
  const read = (object, uid, metadata = {}) => ({
    ...object,
    metadata: { name: "web", uid, resourceVersion: "9", ...metadata },
  });
  const managedFields = [
    {
      manager: "ci",
      operation: "Apply",
      apiVersion: "apps/v1",
      fieldsType: "FieldsV1",
      fieldsV1: { "f:spec": { "f:replicas": {} } },
    },
  ];
  const kept = { generation: 7, creationTimestamp: "2020-01-01T00:00:00Z", managedFields };
  const objects = [
    read({ ...deployment, status: { observedGeneration: 7 } }, "1", kept),
    read({ ...pod, spec: { ...pod.spec, priorityClassName: "not-given", priority: 5 } }, "2"),
    read({ apiVersion: "v1", kind: "Service", spec: { clusterIP: "10.43.0.9", ports: [{ port: 80 }] } }, "3"),
    read({ apiVersion: "v1", kind: "Node" }, "4"),
  ];
  const { get, patch } = await testCluster({ objects });
  expect(await get(`${DEPLOYMENTS}/web`)).toMatchObject({ metadata: kept, status: { observedGeneration: 7 } });
  expect((await get("/api/v1/nodes/web")).spec).toEqual({});
  const service = await patch("/api/v1/namespaces/default/services/web", { metadata: { labels: { a: "b" } } });
  expect(service.spec.clusterIP).toBe("10.43.0.9");
});

const DELETED = { deletionTimestamp: "2020-01-01T00:00:00Z" };
const named = (apiVersion, kind, metadata, fields = {}) => ({ apiVersion, kind, metadata, ...fields });

test.each([
  ["written by hand", () => ({})],
  ["read from a cluster", (uid) => ({ uid, resourceVersion: "9" })],
])("a Namespace and a CRD that are being deleted start with the objects that hold them, %s", async (_, origin) => {
  const held = { name: "held", finalizers: ["example.com/hold"] };
  const { names } = await testCluster({
    objects: [
      named("v1", "Namespace", { name: "old", ...DELETED, ...origin("1") }),
      named("v1", "ConfigMap", { ...held, namespace: "old", ...origin("2") }),
      named("v1", "ResourceQuota", { ...held, namespace: "old", ...origin("3") }),
      named("v1", "ConfigMap", { name: "released", ...DELETED, ...origin("4") }),
      named(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        {
          name: "kilns.pottery.example",
          finalizers: ["customresourcecleanup.apiextensions.k8s.io"],
          ...DELETED,
          ...origin("5"),
        },
        {
          spec: {
            group: "pottery.example",
            scope: "Namespaced",
            names: { kind: "Kiln", plural: "kilns" },
            versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
          },
        },
      ),
      named("pottery.example/v1", "Kiln", { ...held, ...origin("6") }),
    ],
  });
  const lists = ["/api/v1/namespaces/old/configmaps", KILNS, CONFIG_MAPS];
  expect(await Promise.all(lists.map(names))).toEqual([["held"], ["held"], []]);
});

test("a Service that asks for a node port gets it, wherever it stands", async () => {
  const service = (name, nodePort) =>
    named("v1", "Service", { name }, { spec: { type: "NodePort", ports: [{ port: 80, nodePort }] } });
  const portOf = async (name, objects) =>
    (await (await testCluster({ objects })).get(`/api/v1/namespaces/default/services/${name}`)).spec.ports[0].nodePort;
  const first = await portOf("a", [service("a")]);
  expect(await portOf("b", [service("a"), service("b", first)])).toBe(first);
});

test("two objects cannot start with one uid", async () => {
  const objects = ["a", "b"].map((name) => named("v1", "ConfigMap", { name, uid: "1" }));
  await expect(testCluster({ objects })).rejects.toThrow('ConfigMap "b" is refused: another object has its uid');
});

test("a signing request that was read from a cluster keeps its requester", async () => {
  const { object } = CASES.find(({ object }) => object.kind === "CertificateSigningRequest");
  const read = named(object.apiVersion, object.kind, { name: "a", uid: "1", resourceVersion: "9" });
  const { get } = await testCluster({ objects: [{ ...read, spec: { ...object.spec, username: "ci" } }] });
  expect((await get("/apis/certificates.k8s.io/v1/certificatesigningrequests/a")).spec.username).toBe("ci");
});
