// What a server says of itself: its health, its version, discovery and OpenAPI.
import type { IncomingMessage, ServerResponse } from "node:http";
import { notAllowed, notServed, type Server } from "@kubekinds/cluster/internal/server";
import { type Fields, show } from "@kubekinds/runtime/internal";
import type { VisibleResources } from "./addons.js";
import { apiGroup, apiResourceList, groupDiscovery, groupsOf } from "./discovery.js";
import { negotiate } from "./negotiation.js";
import { send, sendBytes } from "./replies.js";

const AGGREGATED = { apiVersion: "apidiscovery.k8s.io/v2", kind: "APIGroupDiscoveryList" };

/**
 * kubectl will not send a `List` unless it gets OpenAPI 2, as protobuf, to check it by.
 * This is `{ swagger: "2.0", paths: {} }`, with which it leaves the checking to the cluster.
 */
const EMPTY_SWAGGER = "\x0a\x032.0\x42\x00";
const SWAGGER_PROTOBUF = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf";

/** Clients in typed languages demand every field, though we were built by no Go. */
function versionInfo({ given, context: { release } }: Server): Fields {
  const patch = /^v?1\.\d+\.(\d+)/.exec(given.kubernetesVersion ?? "")?.[1] ?? 0;
  const build = { gitCommit: "", gitTreeState: "", buildDate: "", goVersion: "", compiler: "", platform: "" };
  return { major: "1", minor: String(release), gitVersion: `v1.${release}.${patch}`, ...build };
}

const rootOf = (apiVersion: string): string => `${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;

async function documentAt(
  path: string,
  server: Server,
  resources: VisibleResources,
  host: string | undefined,
): Promise<Fields | undefined> {
  if (path === "/version") return versionInfo(server);
  if (path === "/api")
    return {
      kind: "APIVersions",
      versions: ["v1"],
      serverAddressByClientCIDRs: [{ clientCIDR: "0.0.0.0/0", serverAddress: host }],
    };
  const [, isOpenApi, root, apiVersion = ""] = /^(\/openapi\/v3)?\/(apis?\/((?:[^/]+\/)?[^/]+))$/.exec(path) ?? [];
  const served = root === rootOf(apiVersion) ? resources.in(apiVersion) : [];
  if (served.length > 0 && !isOpenApi) return apiResourceList(apiVersion, served);
  if (served.length > 0) return (await import("./openapi/document.js")).openApiDocument(served, server.context.release);

  const roots = [...new Set(resources.all().map(({ apiVersion }) => rootOf(apiVersion)))];
  if (path === "/openapi/v3")
    return { paths: Object.fromEntries(roots.map((each) => [each, { serverRelativeURL: `${path}/${each}` }])) };
  if (path === "") {
    const own = ["/api", "/apis", "/healthz", "/livez", "/openapi/v3", "/readyz", "/version"];
    return { paths: [...own, ...roots.map((each) => `/${each}`)].sort() };
  }
  const groups = [...groupsOf(resources.all())].flatMap(([name, versions]) => (name ? [apiGroup(name, versions)] : []));
  if (path === "/apis") return { kind: "APIGroupList", apiVersion: "v1", groups };
  const group = groups.find(({ name }) => path === `/apis/${name}`);
  return group && { kind: "APIGroup", apiVersion: "v1", ...group };
}

export function isResourcePath(path: string): boolean {
  return /^\/(?:api|apis\/[^/]+)\/[^/]+\/[^/]/.test(path);
}

export async function sendDocument(
  server: Server,
  resources: VisibleResources,
  path: string,
  { method, headers }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (method !== "GET" && method !== "HEAD")
    throw notAllowed(`${show(method)} is not a method for ${show(path || "/")}`);
  if (/^\/(?:healthz|livez|readyz)(?:\/ping)?$/.test(path))
    return sendBytes(response, 200, "text/plain; charset=utf-8", "ok");
  if (path === "/openapi/v2") {
    if (headers.accept?.includes("proto-openapi")) return sendBytes(response, 200, SWAGGER_PROTOBUF, EMPTY_SWAGGER);
    throw notServed("this cluster has its schemas only at /openapi/v3");
  }
  const isRoot = path === "/api" || path === "/apis";
  const { format, view } = negotiate(
    headers.accept,
    ({ format, view }) =>
      !view ||
      (isRoot && format === "json" && view.apiVersion === AGGREGATED.apiVersion && view.kind === AGGREGATED.kind),
  );
  if (view) {
    const groups = [...groupsOf(resources.all())].filter(([name]) => (name === "") === (path === "/api"));
    const list = { ...view, metadata: {}, items: groups.map(([name, versions]) => groupDiscovery(name, versions)) };
    // Only the content type tells a client which form it got.
    return sendBytes(
      response,
      200,
      `application/json;g=apidiscovery.k8s.io;v=v2;as=${view.kind}`,
      JSON.stringify(list),
    );
  }
  const document = await documentAt(path, server, resources, headers.host);
  if (document) return send(response, 200, document, format);
  const asked = path.replace(/^(?:\/openapi\/v3)?\/apis\//, "");
  for (const resource of server.resources.all())
    if (asked === resource.group || asked === resource.apiVersion) resources.refuseHidden(resource);
  throw notServed(`this cluster serves nothing at ${show(path)}`);
}
