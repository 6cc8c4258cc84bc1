// The objects that an API server makes for itself when it starts.

import type { Fields } from "@kubekinds/runtime/internal";
import type { TypeMeta } from "../kinds/registry.js";
import { add } from "./controllers/client.js";
import type { Cause } from "./server.js";
import { SERVICE_RANGES } from "./service-allocator.js";

function systemObjects(): (TypeMeta & Fields)[] {
  const priorityClass = (name: string, value: number, description: string): TypeMeta & Fields => ({
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name },
    value,
    description,
  });
  return [
    ...["default", "kube-node-lease", "kube-public", "kube-system"].map((name) => ({
      apiVersion: "v1",
      kind: "Namespace",
      metadata: { name },
    })),
    priorityClass("system-cluster-critical", 2_000_000_000, "For pods that the cluster needs, on any node."),
    priorityClass("system-node-critical", 2_000_001_000, "For pods that their own node needs."),
    {
      apiVersion: "networking.k8s.io/v1",
      kind: "ServiceCIDR",
      metadata: { name: "kubernetes" },
      spec: { cidrs: Object.values(SERVICE_RANGES) },
    },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata: {
        name: "kubernetes",
        namespace: "default",
        labels: { component: "apiserver", provider: "kubernetes" },
      },
      spec: { clusterIP: "10.96.0.1", ports: [{ name: "https", port: 443, targetPort: 6443 }] },
    },
  ];
}

/** Those of a kind that the cluster does not serve are left out. */
export async function bootstrap(cause: Cause): Promise<void> {
  for (const object of systemObjects()) {
    await cause.server.resources.load(object.apiVersion);
    const resource = cause.server.resources.of(object);
    if (resource) await add(cause, resource, object);
  }
}
