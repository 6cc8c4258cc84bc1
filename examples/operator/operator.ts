// An operator that runs a Deployment for each Website, and reports in the Website's status.
import { setCondition, withOwner } from "@kubekinds/apimachinery";
import { Deployment } from "@kubekinds/apps-v1";
import { toClient } from "@kubekinds/client-node";
import {
  AppsV1Api,
  CustomObjectsApi,
  type KubeConfig,
  type KubernetesObject,
  makeInformer,
  PatchStrategy,
  setHeaderOptions,
} from "@kubernetes/client-node";
import { WEBSITES, type Website } from "./website.js";

function deploymentFor(website: Website): Deployment {
  const { image, replicas, memory } = website.spec;
  const labels = { "example.com/website": website.metadata.name };
  return new Deployment({
    metadata: withOwner({ name: website.metadata.name }, website, { controller: true }),
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { containers: [{ name: "web", image, resources: { limits: { memory } } }] },
      },
    },
  });
}

async function reconcile(website: Website, config: KubeConfig): Promise<void> {
  const { name, namespace, generation } = website.metadata;
  const deployment = deploymentFor(website);
  // A Deployment that the server would refuse is reported to the Website's author, and not retried for ever.
  const fault = Deployment.check(deployment).find(({ severity }) => severity === "error");
  if (!fault) {
    const request = { name, namespace, fieldManager: "website-operator", force: true, body: toClient(deployment) };
    const apply = setHeaderOptions("Content-Type", PatchStrategy.ServerSideApply);
    await config.makeApiClient(AppsV1Api).patchNamespacedDeployment(request, apply);
  }
  const conditions = setCondition(website.status?.conditions, {
    type: "Deployed",
    status: fault ? "False" : "True",
    reason: fault ? "Invalid" : "Applied",
    message: fault ? `${fault.field}: ${fault.message}` : "",
    observedGeneration: generation,
  });
  // Writing the status starts another round, so an unchanged one must not be written.
  if (conditions === website.status?.conditions) return;
  const merge = setHeaderOptions("Content-Type", PatchStrategy.MergePatch);
  const request = { ...WEBSITES, name, namespace, body: { status: { conditions } } };
  await config.makeApiClient(CustomObjectsApi).patchNamespacedCustomObjectStatus(request, merge);
}

/** Watches the Websites of every namespace. Returns a function that stops it. */
export async function startOperator(config: KubeConfig): Promise<() => Promise<void>> {
  const list = () => config.makeApiClient(CustomObjectsApi).listClusterCustomObject(WEBSITES);
  const informer = makeInformer<Website & KubernetesObject>(
    config,
    `/apis/${WEBSITES.group}/${WEBSITES.version}/${WEBSITES.plural}`,
    list,
  );
  // One at a time, so that an older version of a Website cannot overtake a newer one.
  let queue = Promise.resolve();
  const enqueue = (website: Website): void => {
    queue = queue.then(() => reconcile(website, config)).catch(console.error);
  };
  informer.on("add", enqueue);
  informer.on("update", enqueue);
  await informer.start();
  return async () => {
    await informer.stop();
    await queue;
  };
}
