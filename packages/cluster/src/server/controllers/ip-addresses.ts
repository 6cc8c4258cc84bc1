// Each cluster IP has an IPAddress that names its Service.

import type { IServiceSpec } from "@kubekinds/core-v1";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { Change } from "../history.js";
import type { Cause } from "../server.js";
import { addressesOf } from "../service-allocator.js";
import { add, remove } from "./client.js";

export async function followAddresses(cause: Cause, { before, after }: Change): Promise<void> {
  const { resources, storage } = cause.server;
  const type = { apiVersion: "networking.k8s.io/v1", kind: "IPAddress" };
  const resource = resources.of(type);
  if (!resource) return;
  const [had = [], has = []] = [before, after].map((service) =>
    addressesOf((service?.read().spec ?? {}) as Stored<IServiceSpec>),
  );
  for (const name of had.filter((address) => !has.includes(address))) {
    const stored = storage.find({ groupKind: resource.groupKind, namespace: "", name });
    if (stored) await remove(cause, stored);
  }
  for (const name of has.filter((address) => !had.includes(address))) {
    const labels = {
      "ipaddress.kubernetes.io/ip-family": name.includes(":") ? "IPv6" : "IPv4",
      "ipaddress.kubernetes.io/managed-by": "ipallocator.k8s.io",
    };
    const parentRef = { group: "", resource: "services", namespace: after?.namespace, name: after?.name };
    await add(cause, resource, { ...type, metadata: { name, labels }, spec: { parentRef } });
  }
}
