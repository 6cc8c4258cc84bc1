// The variables that the CEL of webhooks and policies can use, after BuildRequestType and BuildNamespaceType in
// k8s.io/apiserver/pkg/admission/plugin/cel.
import { type CelType, DYN, named, objectOf, type Scope } from "@kubekinds/cel/internal";

const PLAIN_TYPE = /^(?:bool|u?int|double|string|bytes|duration|timestamp|null_type|list|map|unknown)$/;
/** Each variable can wrap the one before it in more lists. */
const MAX_TYPE_DEPTH = 32;

function requestType(): CelType {
  const kind = objectOf({ group: "string", version: "string", kind: "string" });
  const resource = objectOf({ group: "string", version: "string", resource: "string" });
  return objectOf({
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
    userInfo: objectOf({
      username: "string",
      uid: "string",
      groups: "list<string>",
      extra: "map<string,list<string>>",
    }),
    dryRun: "bool",
    options: "dyn",
  });
}

function namespaceType(): CelType {
  const metadata = objectOf({
    name: "string",
    generateName: "string",
    namespace: "string",
    __namespace__: "string",
    labels: "map<string,string>",
    annotations: "map<string,string>",
    UID: "string",
    creationTimestamp: "timestamp",
    deletionGracePeriodSeconds: "int",
    deletionTimestamp: "timestamp",
    generation: "int",
    resourceVersion: "string",
    finalizers: "list<string>",
  });
  const status = objectOf({ conditions: "list<unknown>", phase: "string" });
  return objectOf({ metadata, spec: objectOf({ finalizers: "list<string>" }), status });
}

export function webhookScope(name: string): CelType | undefined {
  if (name === "object" || name === "oldObject") return DYN;
  if (name === "authorizer") return named(name);
  if (name === "authorizer.requestResource") return named("resourceCheck");
  if (name === "namespaceObject") return namespaceType();
  return name === "request" ? requestType() : undefined;
}

/** `variables` has the type of each expression in the policy's `variables`, as far as they have been checked. */
export function policyScope(hasParams: boolean, variables: ReadonlyMap<string, CelType>): Scope {
  const field: Scope = (name) => (variables.has(name) ? variableType(variables.get(name) as CelType) : undefined);
  return (name) => {
    if (name === "params") return hasParams ? DYN : undefined;
    return name === "variables" ? { ...named("object"), field } : webhookScope(name);
  };
}

/** A variable keeps its type only if that is one of CEL's own (convertCelTypeToDeclType). */
function variableType(type: CelType, depth = 0): CelType {
  if (depth > MAX_TYPE_DEPTH || !PLAIN_TYPE.test(type.name)) return DYN;
  return { ...type, params: type.params.map((param) => variableType(param, depth + 1)) };
}

export function withoutAuthorizer(scope: Scope): Scope {
  return (name) => (name.startsWith("authorizer") ? undefined : scope(name));
}

/** `JSONPatch`, `Object` and its dotted parts, as in `Object.spec`, name the types that a patch is made of. */
export function withPatchTypes(scope: Scope): Scope {
  return (name) =>
    /^(?:JSONPatch$|Object\b)/.test(name) ? named("type", { ...named(name), field: () => DYN }) : scope(name);
}
