// Whether a policy's matchConstraints, a binding's matchResources or a webhook take in a request. After Matcher in
// k8s.io/apiserver/pkg/admission/plugin/policy/matching.

import type { IMatchResources, INamedRuleWithOperations } from "@kubekinds/admissionregistration-v1";
import { type ILabelSelector, matchesSelector } from "@kubekinds/apimachinery";
import type { Kind } from "@kubekinds/runtime";
import type { Fields, KindFacts } from "@kubekinds/runtime/internal";
import { mapAt } from "../../field-patterns.js";
import { neededKind } from "../../kinds/missing-imports.js";
import type { Listers } from "../listers.js";
import type { AdmissionRequest } from "../request.js";

export interface Match {
  /** The version of the kind under which the rules take the request in. */
  version: string;
  /** False where the answer depends on a Namespace that was not given. */
  isSure: boolean;
}

export const NAME_LABEL = "kubernetes.io/metadata.name";

function lists(items: readonly string[] | undefined, wanted: string): boolean {
  return items?.some((item) => item === "*" || item === wanted) ?? false;
}

/** Leaves out the version, the operation and the name. With no `subresource`, any will do. */
export function namesResource(
  rule: INamedRuleWithOperations,
  { group, resource, isNamespaced }: Resource,
  subresource?: string,
): boolean {
  const names = (entry: string): boolean => {
    const [main = "", sub = ""] = entry.split("/");
    return lists([main], resource) && lists([sub], subresource ?? sub);
  };
  return (
    rule.scope !== (isNamespaced ? "Cluster" : "Namespaced") &&
    lists(rule.apiGroups, group) &&
    !!rule.resources?.some(names)
  );
}

function versionMatchedBy(
  rules: INamedRuleWithOperations[],
  criteria: IMatchResources,
  resource: Resource,
  request: AdmissionRequest,
  listers: Listers,
): string | undefined {
  const { operation, subresource, name } = request.attributes;
  const candidates = rules.filter(
    (rule) =>
      namesResource(rule, resource, subresource) &&
      lists(rule.operations, operation) &&
      (!rule.resourceNames?.length || rule.resourceNames.includes(name)),
  );
  if (candidates.some((rule) => lists(rule.apiVersions, resource.version))) return resource.version;
  if (criteria.matchPolicy === "Exact") return undefined;
  return candidates
    .flatMap((rule) => rule.apiVersions ?? [])
    .find((version) =>
      isServed(
        neededKind({ apiVersion: apiVersionOf(resource, version), kind: resource.kind }, listers.kinds),
        listers.release,
      ),
    );
}

function matchedVersion(
  criteria: IMatchResources,
  resource: Resource,
  request: AdmissionRequest,
  listers: Listers,
): string | undefined {
  if (versionMatchedBy(criteria.excludeResourceRules ?? [], criteria, resource, request, listers)) return undefined;
  if (!criteria.resourceRules?.length) return resource.version;
  return versionMatchedBy(criteria.resourceRules, criteria, resource, request, listers);
}

/** An absent selector is defaulted to an empty one, which selects everything. */
export function selectsObject(selector: ILabelSelector | undefined, object: Fields | undefined): boolean {
  return object !== undefined && matchesSelector(selector ?? {}, mapAt(object, "metadata", "labels"));
}

function matchesObjectSelector({ objectSelector }: IMatchResources, request: AdmissionRequest): boolean {
  return selectsObject(objectSelector, request.object) || selectsObject(objectSelector, request.oldObject);
}

/** The Namespace whose labels a namespaceSelector goes by. A subresource cannot change them. */
export function selectedNamespace(request: AdmissionRequest, listers: Listers): Fields | undefined {
  if (request.groupKind !== "Namespace") return listers.namespaceOf(request);
  return request.attributes.subresource ? request.oldObject : (request.object ?? request.oldObject);
}

/** Undefined where the answer depends on a Namespace that was not given. */
function matchesNamespaceSelector(
  { namespaceSelector = {} }: IMatchResources,
  request: AdmissionRequest,
  listers: Listers,
): boolean | undefined {
  const namespace = selectedNamespace(request, listers);
  if (namespace) return selectsObject(namespaceSelector, namespace);
  if (!request.namespace) return true;
  // Every Namespace has its name as a label, so that much can be decided without it.
  const requirements = [
    ...Object.entries(namespaceSelector.matchLabels ?? {}).map(([key, value]) => ({
      key,
      operator: "In" as const,
      values: [value],
    })),
    ...(namespaceSelector.matchExpressions ?? []),
  ];
  const matchExpressions = requirements.filter(({ key }) => key === NAME_LABEL);
  if (!matchesSelector({ matchExpressions }, { [NAME_LABEL]: request.namespace })) return false;
  return matchExpressions.length === requirements.length || undefined;
}

/** Undefined unless all the criteria take the request in. The first chooses the version. */
export function matchOf(criteria: IMatchResources[], request: AdmissionRequest, listers: Listers): Match | undefined {
  const resource = resourceOf(request.attributes.definition);
  const versions = criteria.map((each) => matchedVersion(each, resource, request, listers));
  if (versions.includes(undefined) || !criteria.every((each) => matchesObjectSelector(each, request))) return undefined;
  const selected = criteria.map((each) => matchesNamespaceSelector(each, request, listers));
  return selected.includes(false) ? undefined : { version: versions[0] as string, isSure: selected.every(Boolean) };
}

/** A kind as the rules of a policy name it. */
export interface Resource {
  group: string;
  version: string;
  /** The plural. Empty for a kind that is not stored, such as a List. */
  resource: string;
  kind: string;
  isNamespaced: boolean;
  isCustom: boolean;
}

function factsOf(definition: Kind): KindFacts {
  return (definition as { "~facts"?: KindFacts })["~facts"] ?? {};
}

export function resourceOf(definition: Kind): Resource {
  const { apiVersion, kind } = definition;
  const { plural = "", namespaced = false, custom = false } = factsOf(definition);
  const slash = apiVersion.indexOf("/");
  const group = apiVersion.slice(0, Math.max(slash, 0));
  return {
    group,
    version: apiVersion.slice(slash + 1),
    resource: plural,
    kind,
    isNamespaced: namespaced,
    isCustom: custom,
  };
}

export function isServed(definition: Kind | undefined, release: number): boolean {
  const { since = release, until = release } = definition ? factsOf(definition) : { since: Infinity };
  return since <= release && release <= until;
}

export function apiVersionOf({ group }: Resource, version: string): string {
  return group ? `${group}/${version}` : version;
}
