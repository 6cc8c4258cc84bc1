import type { Cluster } from "../cluster/cluster.js";
import { apiVersionOf, type Route } from "../cluster/routes.js";
import { type JsonObject, textAt, valueAt } from "../json.js";
import { type OpenApiSchema, ShapeReader } from "./shape.js";
import { Site } from "./site.js";

export interface Kind extends Route {
  custom: boolean;
  root: Site;
}

const OBJECT_META = "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

async function builtInKinds(cluster: Cluster, reader: ShapeReader): Promise<Kind[]> {
  const routes = await cluster.routes();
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
  return routes.map((route) => {
    const name = typeNames.get(`${route.apiVersion} ${route.kind}`);
    if (!name) throw new Error(`The server's OpenAPI does not describe ${route.kind} of ${route.apiVersion}`);
    return { ...route, custom: false, root: new Site(reader.named(name)) };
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

/** Every built-in kind that the server can create, and the kinds of `crds`, which must be installed, in a fixed order. */
export async function loadKinds(cluster: Cluster, crds: JsonObject[]): Promise<Kind[]> {
  const reader = new ShapeReader();
  const kinds = await builtInKinds(cluster, reader);
  for (const { apiVersion, kind, schema } of crds.flatMap(servedVersions)) {
    const text = { type: "string" };
    const properties = { ...schema.properties, apiVersion: text, kind: text, metadata: { $ref: OBJECT_META } };
    const root = new Site(reader.read(`${apiVersion}.${kind}`, { ...schema, properties }));
    kinds.push({ ...((await cluster.route(apiVersion, kind)) as Route), custom: true, root });
  }
  return kinds.sort((a, b) => (`${a.apiVersion} ${a.kind}` < `${b.apiVersion} ${b.kind}` ? -1 : 1));
}
