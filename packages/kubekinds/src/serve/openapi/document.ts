// The OpenAPI document of one group-version. kubectl finds a kind through its operations, and learns from that of PATCH
// whether the server validates fields and which patches it takes.
import { type ApiResource, patchTypesOf } from "@kubekinds/cluster/internal/server";
import type { Fields } from "@kubekinds/runtime/internal";
import { subresourcesOf } from "../discovery.js";
import { Schemas } from "./schemas.js";

const WRITE = { dryRun: "string", fieldManager: "string", fieldValidation: "string" };
const DELETE = {
  dryRun: "string",
  gracePeriodSeconds: "integer",
  orphanDependents: "boolean",
  propagationPolicy: "string",
};
const SELECT = {
  labelSelector: "string",
  fieldSelector: "string",
  limit: "integer",
  continue: "string",
  resourceVersion: "string",
  resourceVersionMatch: "string",
  timeoutSeconds: "integer",
};
const WATCH = { watch: "boolean", allowWatchBookmarks: "boolean", sendInitialEvents: "boolean" };

/** By verb: its method, its `x-kubernetes-action`, and the types of its query's parameters. */
const VERBS: Record<string, [method: string, action: string, query: Record<string, string>]> = {
  list: ["get", "list", { ...SELECT, ...WATCH }],
  create: ["post", "post", WRITE],
  deletecollection: ["delete", "deletecollection", { ...SELECT, ...DELETE }],
  get: ["get", "get", {}],
  update: ["put", "put", WRITE],
  patch: ["patch", "patch", { ...WRITE, force: "boolean" }],
  delete: ["delete", "delete", DELETE],
};

const FORMATS = ["application/json", "application/yaml"];

function contentOf(types: string[], schema: Fields): Fields {
  return { content: Object.fromEntries(types.map((type) => [type, { schema }])) };
}

function pathsOf(resource: ApiResource, schemas: Schemas): [string, Fields][] {
  const { group, version, apiVersion, kind, plural, namespaced } = resource;
  const { object, list } = schemas.of(resource);
  const requestBody = (method: string, schema: Fields): Fields | undefined => {
    if (method === "patch") return contentOf(patchTypesOf(resource), schemas.shipped("#Patch"));
    return method === "get"
      ? undefined
      : contentOf(FORMATS, method === "delete" ? schemas.shipped("#DeleteOptions") : schema);
  };
  const pathItem = (path: string, verbs: string[], schema: Fields = object, type: Fields = {}): [string, Fields] => {
    const operations = Object.entries(VERBS)
      .filter(([verb]) => verbs.includes(verb))
      .map(([verb, [method, action, query]]) => {
        const reply = verb === "list" ? list : method === "delete" ? schemas.shipped("#Status") : schema;
        const operation = {
          parameters: Object.entries(query).map(([name, type]) => ({ name, in: "query", schema: { type } })),
          requestBody: requestBody(method, schema),
          responses: { [verb === "create" ? 201 : 200]: { description: "OK", ...contentOf(FORMATS, reply) } },
          "x-kubernetes-action": action,
          "x-kubernetes-group-version-kind": { group, version, kind, ...type },
        };
        return [method, operation];
      });
    const names = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => name);
    const parameters = names.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } }));
    return [path, { ...Object.fromEntries(operations), parameters }];
  };
  const root = `/${group ? "apis" : "api"}/${apiVersion}`;
  const collection = `${root}${namespaced ? "/namespaces/{namespace}" : ""}/${plural}`;
  const served = (...verbs: string[]): string[] => verbs.filter((verb) => resource.verbs.includes(verb));
  return [
    ...(namespaced ? [pathItem(`${root}/${plural}`, served("list"))] : []),
    pathItem(collection, served("list", "create", "deletecollection")),
    pathItem(`${collection}/{name}`, served("get", "update", "patch", "delete")),
    ...subresourcesOf(resource).map(({ name, type, verbs }) => {
      const schema = type.group ? schemas.shipped(`${type.group}-${type.version}#${type.kind}`) : object;
      return pathItem(`${collection}/{name}/${name}`, verbs, schema, type);
    }),
  ];
}

export function openApiDocument(resources: readonly ApiResource[], release: number): Fields {
  const schemas = new Schemas(release);
  const paths = Object.fromEntries(resources.flatMap((resource) => pathsOf(resource, schemas)));
  return {
    openapi: "3.0.0",
    info: { title: "Kubernetes", version: `1.${release}` },
    paths,
    components: { schemas: schemas.byName },
  };
}
