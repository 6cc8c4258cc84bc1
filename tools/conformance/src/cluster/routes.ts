// Finds where each kind is created, from the server's discovery documents.
import { type Json, textAt, valueAt } from "../json.js";
import type { Connection } from "./connection.js";

export interface Route {
  apiVersion: string;
  kind: string;
  /** Such as `/apis/apps/v1`. */
  prefix: string;
  resource: string;
  /** Set for a kind that is posted to another object, as an Eviction is to a Pod. */
  subresource?: string;
  namespaced: boolean;
  /** False for reviews and the other requests that store nothing. */
  updatable?: boolean;
  /** Such as `status` and `scale`. */
  subresources?: string[];
}

interface ResourceList {
  resources: { name: string; kind: string; namespaced: boolean; verbs: string[] }[];
}

/** The name of the Pod and the ServiceAccount that Evictions, Bindings and TokenRequests can refer to. */
export const SUBJECT = "conformance-subject";

/** The other subresources with a create verb (exec, attach, proxy, portforward) open connections, and take no body. */
const SUBRESOURCE_ROUTES: Route[] = [
  { apiVersion: "policy/v1", kind: "Eviction", resource: "pods", subresource: "eviction" },
  { apiVersion: "authentication.k8s.io/v1", kind: "TokenRequest", resource: "serviceaccounts", subresource: "token" },
].map((route) => ({ ...route, prefix: "/api/v1", namespaced: true }));

export const apiVersionOf = (group: string, version: string): string => (group ? `${group}/${version}` : version);

export async function routesOf(connection: Connection, apiVersion: string): Promise<Route[]> {
  if (!/^([a-z\d][a-z\d.-]*\/)?[a-z][a-z\d-]*$/.test(apiVersion)) return [];
  const prefix = apiVersion.includes("/") ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  const { status, body } = await connection.send("GET", prefix);
  if (status !== 200) return [];
  const { resources } = body as unknown as ResourceList;
  const routes = resources
    .filter(({ name, verbs }) => !name.includes("/") && verbs.includes("create"))
    .map(({ name, kind, namespaced, verbs }) => ({
      apiVersion,
      kind,
      prefix,
      resource: name,
      namespaced,
      updatable: verbs.includes("update"),
      subresources: resources.flatMap((other) =>
        other.name.startsWith(`${name}/`) ? other.name.slice(name.length + 1) : [],
      ),
    }));
  return [...routes, ...SUBRESOURCE_ROUTES.filter((route) => route.apiVersion === apiVersion)];
}

/** Discovery would also list the CRDs of whoever used a shared server before. */
export async function builtInApiVersions(connection: Connection): Promise<string[]> {
  const selector = encodeURIComponent("kube-aggregator.kubernetes.io/automanaged=onstart");
  const path = `/apis/apiregistration.k8s.io/v1/apiservices?labelSelector=${selector}`;
  const services = valueAt((await connection.send("GET", path)).body, ["items"]) as Json[];
  const listed = services.map((item) => apiVersionOf(textAt(item, "spec", "group"), textAt(item, "spec", "version")));
  return [...new Set([...listed, "apiregistration.k8s.io/v1"])];
}

export function createPath(route: Route, manifest: unknown): string {
  const namespace = textAt(manifest, "metadata", "namespace") || "default";
  const scope = route.namespaced ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return `${route.prefix}${scope}/${route.resource}${route.subresource ? `/${SUBJECT}/${route.subresource}` : ""}`;
}
