// Whether a policy's matchConstraints, or a binding's matchResources, take in a request. After Matcher in
// k8s.io/apiserver/pkg/admission/plugin/policy/matching.

import type { IMatchResources, INamedRuleWithOperations } from "@kubekinds/admissionregistration-v1";
import { type ILabelSelector, matchesSelector } from "@kubekinds/apimachinery";
import type { Kind } from "@kubekinds/runtime";
import type { Fields, KindFacts } from "@kubekinds/runtime/internal";
import { mapAt } from "../../field-patterns.js";
import type { AdmissionRequest, Listers } from "../request.js";

/** Undefined where the answer depends on a Namespace that was not given. */
export type Match = boolean | undefined;

export const NAME_LABEL = "kubernetes.io/metadata.name";

function lists(items: readonly string[] | undefined, wanted: string): boolean {
  return items?.some((item) => item === "*" || item === wanted) ?? false;
}

/** Leaves out the version, the operation and the name. A manifest is never a subresource. */
export function namesResource(rule: INamedRuleWithOperations, { group, resource, isNamespaced }: Resource): boolean {
  const resources = rule.resources?.map((each) => each.replace(/\/\*?$/, ""));
  return (
    rule.scope !== (isNamespaced ? "Cluster" : "Namespaced") &&
    lists(rule.apiGroups, group) &&
    lists(resources, resource)
  );
}

function versionMatchedBy(
  rules: INamedRuleWithOperations[],
  criteria: IMatchResources,
  resource: Resource,
  request: AdmissionRequest,
  listers: Listers,
): string | undefined {
  const operation = request.oldObject ? "UPDATE" : "CREATE";
  const candidates = rules.filter(
    (rule) =>
      namesResource(rule, resource) &&
      lists(rule.operations, operation) &&
      (!rule.resourceNames?.length || rule.resourceNames.includes(request.member.name)),
  );
  if (candidates.some((rule) => lists(rule.apiVersions, resource.version))) return resource.version;
  if (criteria.matchPolicy === "Exact") return undefined;
  return candidates
    .flatMap((rule) => rule.apiVersions ?? [])
    .find((version) => isServed(listers.definitionOf(apiVersionOf(resource, version), resource.kind), listers.release));
}

/** The version of the kind under which the rules take the request in, if they do. */
export function matchedVersion(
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

export function matchesObjectSelector({ objectSelector }: IMatchResources, request: AdmissionRequest): boolean {
  return selectsObject(objectSelector, request.object) || selectsObject(objectSelector, request.oldObject);
}

export function matchesNamespaceSelector(
  { namespaceSelector = {} }: IMatchResources,
  request: AdmissionRequest,
): Match {
  const { member } = request;
  if (member.groupKind === "Namespace") return selectsObject(namespaceSelector, request.object);
  if (!member.namespace) return true;
  if (request.namespaceObject) return selectsObject(namespaceSelector, request.namespaceObject);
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
  if (!matchesSelector({ matchExpressions }, { [NAME_LABEL]: member.namespace })) return false;
  return matchExpressions.length === requirements.length || undefined;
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
