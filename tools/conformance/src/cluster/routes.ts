// Finds where each kind is created, from the server's discovery documents.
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
}

interface ResourceList {
  resources: { name: string; kind: string; namespaced: boolean; verbs: string[] }[];
}

interface GroupList {
  groups: { versions: { groupVersion: string }[] }[];
}

/** The name of the Pod and the ServiceAccount that Evictions, Bindings and TokenRequests can refer to. */
export const SUBJECT = "conformance-subject";

/** The other subresources with a create verb (exec, attach, proxy, portforward) open connections, and take no body. */
const SUBRESOURCE_ROUTES: Route[] = [
  {
    apiVersion: "policy/v1",
    kind: "Eviction",
    prefix: "/api/v1",
    resource: "pods",
    subresource: "eviction",
    namespaced: true,
  },
  {
    apiVersion: "authentication.k8s.io/v1",
    kind: "TokenRequest",
    prefix: "/api/v1",
    resource: "serviceaccounts",
    subresource: "token",
    namespaced: true,
  },
];

function apiPrefix(apiVersion: string): string {
  return apiVersion.includes("/") ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
}

export async function routesOf(connection: Connection, apiVersion: string): Promise<Route[]> {
  if (!/^([a-z\d][a-z\d.-]*\/)?[a-z][a-z\d-]*$/.test(apiVersion)) return [];
  const prefix = apiPrefix(apiVersion);
  const { status, body } = await connection.send("GET", prefix);
  if (status !== 200) return [];
  const routes = (body as unknown as ResourceList).resources
    .filter(({ name, verbs }) => !name.includes("/") && verbs.includes("create"))
    .map(({ name, kind, namespaced, verbs }) => ({
      apiVersion,
      kind,
      prefix,
      resource: name,
      namespaced,
      updatable: verbs.includes("update"),
    }));
  return [...routes, ...SUBRESOURCE_ROUTES.filter((route) => route.apiVersion === apiVersion)];
}

export async function servedApiVersions(connection: Connection): Promise<string[]> {
  const { groups } = (await connection.send("GET", "/apis")).body as unknown as GroupList;
  return ["v1", ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];
}

export function createPath(route: Route, namespace: string): string {
  const scope = route.namespaced ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return `${route.prefix}${scope}/${route.resource}${route.subresource ? `/${SUBJECT}/${route.subresource}` : ""}`;
}
