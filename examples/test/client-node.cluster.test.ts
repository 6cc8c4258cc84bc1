import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { Deployment } from "@kubekinds/apps-v1";
import { startCluster } from "@kubekinds/conformance";
import { Lease } from "@kubekinds/coordination-v1";
import { LimitRange } from "@kubekinds/core-v1";
import { NetworkPolicy } from "@kubekinds/networking-v1";
import {
  ApiextensionsV1Api,
  AppsV1Api,
  CoordinationV1Api,
  CoreV1Api,
  KubeConfig,
  KubernetesObjectApi,
  NetworkingV1Api,
} from "@kubernetes/client-node";
import { fromClient, toClient } from "kubekinds/client-node";
import { afterAll, expect, test } from "vitest";
import { crd, deployment, lease, limits, policy } from "./objects.js";

// A server of its own, because a stored LimitRange would change the verdicts of other tests.
const cluster = await startCluster();
afterAll(() => cluster.stop());
const config = new KubeConfig();
config.loadFromFile(cluster.kubeconfig);

test.each([
  ["NamespacedDeployment", AppsV1Api, Deployment, deployment],
  ["NamespacedNetworkPolicy", NetworkingV1Api, NetworkPolicy, policy],
  ["NamespacedLimitRange", CoreV1Api, LimitRange, limits],
  ["NamespacedLease", CoordinationV1Api, Lease, lease],
  ["CustomResourceDefinition", ApiextensionsV1Api, CustomResourceDefinition, crd],
])("create%s, and read it back", async (call, Api, Kind, object) => {
  const api = config.makeApiClient(Api);
  const target = { namespace: "default", name: object.metadata.name, fieldValidation: "Strict" };
  await api[`create${call}`]({ ...target, body: toClient(object) });

  const stored = fromClient(Kind, await api[`read${call}`](target));
  expect(stored.toJSON()).toMatchObject(object.toJSON());
  expect(stored.metadata.creationTimestamp).toMatch(/^[\d-]+T[\d:]+Z$/);
  expect(Kind.check(stored)).toEqual([]);
});

test("the generic API takes the same objects", async () => {
  const generic = new NetworkPolicy({ ...policy, metadata: { name: "generic", namespace: "default" } });
  const stored = await KubernetesObjectApi.makeApiClient(config).create(toClient(generic));
  expect(fromClient(stored)).toMatchObject(generic.toJSON());
});
