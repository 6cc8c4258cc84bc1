// Every field that the client spells its own way, through every call that sends a body.
import { startCluster } from "@kubekinds/conformance";
import * as client from "@kubernetes/client-node";
import { fromClient, toClient } from "kubekinds/client-node";
import { afterAll, describe, expect, test } from "vitest";
import { crd, deployment, lease, limits, policy } from "./objects.js";

const cluster = await startCluster({ featureGates: ["DRAConsumableCapacity=true"] });
afterAll(() => cluster.stop());
const config = new client.KubeConfig();
config.loadFromFile(cluster.kubeconfig);

function slice(version) {
  const device = (fields) => ({ name: "gpu", ...(version === "v1beta1" ? { basic: fields } : fields) });
  const withDevice = (fields) => ({
    apiVersion: `resource.k8s.io/${version}`,
    kind: "ResourceSlice",
    metadata: { name: version },
    spec: {
      driver: "gpu.example",
      pool: { name: "a", resourceSliceCount: 1 },
      allNodes: true,
      devices: [device(fields)],
    },
  });
  const capacity = { memory: { value: "8Gi", requestPolicy: { default: "1Gi", validValues: ["1Gi", "2Gi"] } } };
  return [withDevice({}), withDevice({ attributes: { cores: { int: 8 } }, allowMultipleAllocations: true, capacity })];
}

function crdWith(openAPIV3Schema) {
  const { spec, ...rest } = crd.toJSON();
  return { ...rest, spec: { ...spec, versions: [{ ...spec.versions[0], schema: { openAPIV3Schema } }] } };
}

const gadgets = crdWith({
  type: "object",
  "x-kubernetes-validations": [{ rule: "has(self.default)" }],
  properties: {
    default: { type: "string", default: "a", enum: ["a", "b"] },
    port: { "x-kubernetes-int-or-string": true },
    template: { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
    labels: {
      type: "object",
      "x-kubernetes-map-type": "atomic",
      additionalProperties: { type: "string", default: "" },
    },
    ports: {
      type: "array",
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["name"],
      items: { type: "object", required: ["name"], properties: { name: { type: "string" } } },
    },
  },
});

const refused = crdWith({ type: "object", $schema: "https://schemas.example", properties: { a: { $ref: "#" } } });

const withSpec = (object, spec) => [{ ...object.toJSON(), spec }, object.toJSON()];

/** The call's name, its API, an object without the renamed fields, and the same with them. */
const KINDS = [
  ["NamespacedNetworkPolicy", client.NetworkingV1Api, ...withSpec(policy, { podSelector: {} })],
  ["NamespacedLimitRange", client.CoreV1Api, ...withSpec(limits, { limits: [] })],
  ["NamespacedLease", client.CoordinationV1Api, ...withSpec(lease, {})],
  ["CustomResourceDefinition", client.ApiextensionsV1Api, crdWith({ type: "object" }), gadgets],
  ["ResourceSlice", client.ResourceV1Api, ...slice("v1")],
  ["ResourceSlice", client.ResourceV1beta1Api, ...slice("v1beta1")],
  ["ResourceSlice", client.ResourceV1beta2Api, ...slice("v1beta2")],
];

const PATCHES = {
  "merge patch": client.PatchStrategy.MergePatch,
  "strategic patch": client.PatchStrategy.StrategicMergePatch,
  "server-side apply": client.PatchStrategy.ServerSideApply,
};

/** A dry run answers with what the server would store, and leaves the object as it was for the next call. */
function send(how, call, api, object, body = toClient(object)) {
  const { name } = object.metadata;
  const request = { namespace: "default", name, body, dryRun: "All", fieldValidation: "Strict" };
  if (!PATCHES[how]) return api[how + call](request);
  const manager = { fieldManager: "test", force: how === "server-side apply" || undefined };
  return api[`patch${call}`]({ ...request, ...manager }, client.setHeaderOptions("Content-Type", PATCHES[how]));
}

/** Copies each object at every depth with `copy`. */
function deeply(copy) {
  const visit = (value) => {
    if (typeof value !== "object" || !value || value instanceof Date) return value;
    if (Array.isArray(value)) return value.map(visit);
    const copied = copy(value);
    for (const key in copied) copied[key] = visit(copied[key]);
    return copied;
  };
  return visit;
}

const COPIES = {
  spread: deeply((value) => ({ ...value })),
  "Object.assign": deeply((value) => Object.assign({}, value)),
  "Object.entries": deeply((value) => Object.fromEntries(Object.entries(value))),
  JSON: (value) => JSON.parse(JSON.stringify(value)),
};

describe.each(KINDS)("%s (%#)", (call, Api, plain, full) => {
  const api = config.makeApiClient(Api);

  test("create", async () => {
    for (const copy of Object.values(COPIES))
      expect(fromClient(await send("create", call, api, full, copy(toClient(full))))).toMatchObject(full);
    expect(fromClient(await send("create", call, api, full))).toMatchObject(full);
    await api[`create${call}`]({ namespace: "default", body: toClient(plain) });
  });

  test.each(["replace", ...Object.keys(PATCHES)])("%s", { retry: 2 }, async (how) => {
    // The server's own controllers may write a new CRD's status between these two calls, hence the retry.
    const { metadata } = await api[`read${call}`]({ namespace: "default", name: full.metadata.name });
    const next = { ...full, metadata: { ...full.metadata, resourceVersion: metadata.resourceVersion } };
    expect(fromClient(await send(how, call, api, next))).toMatchObject(full);
    for (const [name, copy] of Object.entries(COPIES))
      expect(fromClient(await send(how, call, api, next, copy(toClient(next)))), name).toMatchObject(full);
    // A clone has neither the spellings' method nor a time's microseconds.
    const sendClone = async () => send(how, call, api, next, structuredClone(toClient(next)));
    await expect(sendClone()).rejects.toThrow(/could not be cloned|parsing time/);
  });

  test("the generic API's patch", async () => {
    const body = toClient({ ...full, metadata: { ...full.metadata, namespace: "default" } });
    for (const each of [body, ...Object.values(COPIES).map((copy) => copy(body))]) {
      const stored = await client.KubernetesObjectApi.makeApiClient(config).patch(each, undefined, "All");
      expect(fromClient(stored)).toMatchObject(full);
    }
  });
});

test("a partial object's directives and nulls reach the server", async () => {
  const api = config.makeApiClient(client.AppsV1Api);
  const { apiVersion, kind, spec } = deployment.toJSON();
  const metadata = { name: "web", namespace: "default" };
  spec.template.spec.containers.push({ name: "old", image: "old:1" });
  const body = toClient({ apiVersion, kind, metadata, spec: { ...spec, minReadySeconds: 5 } });
  await api.createNamespacedDeployment({ namespace: "default", body });
  const patch = {
    spec: {
      minReadySeconds: null,
      strategy: { $retainKeys: ["type"], type: "Recreate" },
      template: { spec: { containers: [{ name: "old", $patch: "delete" }] } },
    },
  };
  const whole = { apiVersion, kind, metadata, ...patch };
  for (const stored of [
    await send("strategic patch", "NamespacedDeployment", api, whole, toClient(patch)),
    await send("strategic patch", "NamespacedDeployment", api, whole),
    await client.KubernetesObjectApi.makeApiClient(config).patch(toClient(whole), undefined, "All"),
  ]) {
    const { minReadySeconds, strategy, template } = fromClient(stored).spec;
    expect([minReadySeconds, strategy]).toEqual([undefined, { type: "Recreate" }]);
    expect(template.spec.containers.map(({ name }) => name)).toEqual(["web"]);
  }
});

test.each(["create", ...Object.keys(PATCHES)])("in a %s, $ref and $schema reach the server", async (how) => {
  const api = config.makeApiClient(client.ApiextensionsV1Api);
  const { body } = await send(how, "CustomResourceDefinition", api, refused).catch((error) => error);
  expect(body).toMatch(/\.\$ref: Forbidden/);
  expect(body).not.toContain("unknown field");
});

test("these objects have every field that the installed client renames", () => {
  const keysIn = (value) =>
    value && typeof value === "object" ? Object.entries(value).flatMap(([key, part]) => [key, ...keysIn(part)]) : [];
  const sent = new Set(KINDS.flatMap(([, , , full]) => keysIn(toClient(full))).concat(keysIn(toClient(refused))));
  const renamed = Object.values(client)
    .flatMap((model) => model?.attributeTypeMap ?? [])
    .filter(({ name, baseName }) => name !== baseName && !sent.has(name));
  // Only the server's answers have `continue`.
  expect(renamed.map(({ baseName }) => baseName)).toEqual(["continue"]);
});
