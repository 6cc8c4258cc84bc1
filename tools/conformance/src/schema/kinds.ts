import type { Cluster } from "../cluster/cluster.js";
import { type Json, type JsonObject, textAt, valueAt } from "../json.js";
import { type OpenApiSchema, ShapeReader } from "./shape.js";
import { Site } from "./site.js";

export interface Kind {
  apiVersion: string;
  kind: string;
  custom: boolean;
  root: Site;
}

const OBJECT_META = "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

const apiVersionOf = (group: string, version: string): string => (group ? `${group}/${version}` : version);

/** A shared server also serves the CRDs of whoever used it before. */
async function builtInApiVersions(cluster: Cluster): Promise<string[]> {
  const selector = encodeURIComponent("kube-aggregator.kubernetes.io/automanaged=onstart");
  const path = `/apis/apiregistration.k8s.io/v1/apiservices?labelSelector=${selector}`;
  const services = valueAt((await cluster.connection.send("GET", path)).body, ["items"]) as Json[];
  const listed = services.map((item) => apiVersionOf(textAt(item, "spec", "group"), textAt(item, "spec", "version")));
  return [...listed, "apiregistration.k8s.io/v1"];
}

async function builtInKinds(cluster: Cluster, reader: ShapeReader): Promise<Kind[]> {
  const apiVersions = await builtInApiVersions(cluster);
  const routes = (await cluster.routes()).filter((route) => apiVersions.includes(route.apiVersion));
  for (const prefix of new Set(routes.map((route) => route.prefix))) {
    const { body } = await cluster.connection.send("GET", `/openapi/v3${prefix}`);
    Object.assign(reader.definitions, valueAt(body, ["components", "schemas"]));
  }
  const typeNames = new Map<string, string>();
  for (const [name, schema] of Object.entries(reader.definitions)) {
    for (const { group, version, kind } of schema["x-kubernetes-group-version-kind"] ?? []) {
      typeNames.set(`${apiVersionOf(group, version)} ${kind}`, name);
    }
  }
  return routes.map(({ apiVersion, kind }) => {
    const name = typeNames.get(`${apiVersion} ${kind}`);
    if (!name) throw new Error(`The server's OpenAPI does not describe ${kind} of ${apiVersion}`);
    return { apiVersion, kind, custom: false, root: new Site(reader.named(name)) };
  });
}

export function servedVersions(crd: JsonObject): { apiVersion: string; kind: string; schema: OpenApiSchema }[] {
  return (valueAt(crd, ["spec", "versions"]) as JsonObject[])
    .filter((version) => version.served)
    .map((version) => ({
      apiVersion: apiVersionOf(textAt(crd, "spec", "group"), textAt(version, "name")),
      kind: textAt(crd, "spec", "names", "kind"),
      schema: valueAt(version, ["schema", "openAPIV3Schema"]) as OpenApiSchema,
    }));
}

/** Every built-in kind that the server can create, and the kinds of `crds`, in a fixed order. */
export async function loadKinds(cluster: Cluster, crds: JsonObject[]): Promise<Kind[]> {
  const reader = new ShapeReader();
  const builtIn = await builtInKinds(cluster, reader);
  const custom = crds.flatMap(servedVersions).map(({ apiVersion, kind, schema }) => {
    const text = { type: "string" };
    const properties = { ...schema.properties, apiVersion: text, kind: text, metadata: { $ref: OBJECT_META } };
    const root = new Site(reader.read(`${apiVersion}.${kind}`, { ...schema, properties }));
    return { apiVersion, kind, custom: true, root };
  });
  return [...builtIn, ...custom].sort((a, b) => (`${a.apiVersion} ${a.kind}` < `${b.apiVersion} ${b.kind}` ? -1 : 1));
}
