// The variables that the CEL of webhooks and policies can use.
import { CEL_UNKNOWN, type CelScope, type CelType, celFields, celObject } from "@kubekinds/apimachinery/internal";

function requestType(): CelType {
  const kind = celObject({ group: "string", version: "string", kind: "string" });
  const resource = celObject({ group: "string", version: "string", resource: "string" });
  return celObject({
    kind,
    resource,
    subResource: "string",
    requestKind: kind,
    requestResource: resource,
    requestSubResource: "string",
    name: "string",
    namespace: "string",
    __namespace__: "string",
    operation: "string",
    userInfo: celObject({ username: "string", uid: "string", groups: "list<string>", extra: "map<list<string>>" }),
    dryRun: "bool",
    options: "dyn",
  });
}

function namespaceType(): CelType {
  const metadata = celObject({
    name: "string",
    generateName: "string",
    namespace: "string",
    __namespace__: "string",
    labels: "map<string>",
    annotations: "map<string>",
    UID: "string",
    creationTimestamp: "timestamp",
    deletionGracePeriodSeconds: "int",
    deletionTimestamp: "timestamp",
    generation: "int",
    resourceVersion: "string",
    finalizers: "list<string>",
  });
  const status = celObject({ conditions: "list<unknown>", phase: "string" });
  return celObject({ metadata, spec: celObject({ finalizers: "list<string>" }), status });
}

export function webhookScope(name: string): CelType | undefined {
  if (name === "object" || name === "oldObject") return { sort: "dyn" };
  if (name === "authorizer") return { sort: name, field: celFields({ requestResource: "resourceCheck" }) };
  if (name === "namespaceObject") return namespaceType();
  return name === "request" ? requestType() : undefined;
}

export function policyScope(hasParams: boolean, variables: ReadonlyMap<string, CelType>): CelScope {
  return (name) => {
    if (name === "params") return hasParams ? { sort: "dyn" } : undefined;
    return name === "variables" ? { sort: "object", field: (field) => variables.get(field) } : webhookScope(name);
  };
}

/** A variable keeps its type only if that is one of CEL's own. */
export function variableType({ sort, element }: CelType): CelType {
  if (sort === "list" || sort === "map") return { sort, element: element ? variableType(element) : CEL_UNKNOWN };
  return { sort: /^(?:bool|u?int|double|string|bytes|duration|timestamp|null|unknown)$/.test(sort) ? sort : "dyn" };
}

/** `Object` and its dotted parts, as in `Object.spec`, name the types that a patch is made of. */
export function patchTypeName(): CelType {
  return { sort: "type", field: patchTypeName };
}
