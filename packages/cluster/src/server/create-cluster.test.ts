import { createCluster } from "@kubekinds/cluster";
import { expect, test } from "vitest";
import { configMap, deployment, rollout } from "../../../../test/support/objects.js";
import { DEPLOYMENTS, testCluster } from "../../../../test/support/test-cluster.js";
import { Deployment as PlainDeployment } from "../../../apps-v1/dist/index.js";
import { Deployment } from "../../../apps-v1/dist/updates.js";

test("the engine's own entry serves the core group and the kinds that it is given", async () => {
  const statusOf = async (options) =>
    (await (await createCluster(options)).request("POST", DEPLOYMENTS, { body: deployment })).status;
  expect([await statusOf({ objects: [configMap] }), await statusOf({ kinds: [Deployment] })]).toEqual([404, 201]);
  await expect(statusOf({ kinds: [PlainDeployment] })).rejects.toThrow('"@kubekinds/apps-v1/updates"');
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
  [{ objects: [null] }, "an object"],
  [{ objects: configMap }, "list of objects"],
  [{ kinds: [{}] }, "kinds"],
])("a cluster does not start with %j", async (options, message) => {
  await expect(testCluster(options)).rejects.toThrow(message);
});

test("the first objects may label a Namespace that every cluster has", async () => {
  const objects = [{ apiVersion: "v1", kind: "Namespace", metadata: { name: "default", labels: { a: "b" } } }];
  expect(await (await testCluster({ objects })).names("/api/v1/namespaces?labelSelector=a=b")).toEqual(["default"]);
});
