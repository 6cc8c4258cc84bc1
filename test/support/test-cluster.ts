import { createCluster } from "kubekinds/cluster";

export const CONFIG_MAPS = "/api/v1/namespaces/default/configmaps";
export const PODS = "/api/v1/namespaces/default/pods";
export const DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments";
export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
export const KILNS = "/apis/pottery.example/v1/namespaces/default/kilns";

/** A cluster of 1.34, with a short function for each verb. Each gives the reply's body. */
export async function testCluster(options = {}) {
  const cluster = await createCluster({ kubernetesVersion: "1.34", ...options });
  const send =
    (method: string) =>
    async (
      path: string,
      body?: unknown,
      contentType = method === "PATCH" ? "application/merge-patch+json" : undefined,
    ) =>
      (await cluster.request(method, path, { body, contentType })).body;
  const [get, post, put, patch, remove] = ["GET", "POST", "PUT", "PATCH", "DELETE"].map(send);
  const names = async (path: string) => (await get(path)).items.map(({ metadata }) => metadata.name);
  return { cluster, get, post, put, patch, remove, names };
}

/** Such as `422 Invalid spec.replicas`. */
export function refusal({ code, reason, details }) {
  return [code, reason, ...(details?.causes ?? []).map(({ field }) => field)].filter(Boolean).join(" ");
}
