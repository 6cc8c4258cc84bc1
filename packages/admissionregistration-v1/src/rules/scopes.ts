// The variables that the CEL of webhooks and policies can use.
import { type CelScope, type CelType, celObject } from "@kubekinds/apimachinery/internal";

function requestType(): CelType {
  const kind = celObject({ group: "string", version: "string", kind: "string" });
  const resource = celObject({ group: "string", version: "string", resource: "string" });
  const texts: CelType = { sort: "list", element: "string" };
  const extra: CelType = { sort: "map", element: texts };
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
    userInfo: celObject({ username: "string", uid: "string", groups: texts, extra }),
    dryRun: "bool",
    options: "dyn",
  });
}

export function webhookScope(name: string): CelType | undefined {
  if (name === "object" || name === "oldObject") return "dyn";
  if (name === "namespaceObject" || name === "authorizer") return "unknown";
  return name === "request" ? requestType() : undefined;
}

export function policyScope(hasParams: boolean, variables: ReadonlyMap<string, CelType>): CelScope {
  return (name) => {
    if (name === "params") return hasParams ? "dyn" : undefined;
    return name === "variables" ? { sort: "object", field: (field) => variables.get(field) } : webhookScope(name);
  };
}
