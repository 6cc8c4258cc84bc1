import type {
  INamedRuleWithOperations,
  IValidatingAdmissionPolicyBindingSpec,
  IValidatingAdmissionPolicySpec,
} from "@kubekinds/admissionregistration-v1";
import type { Kind } from "@kubekinds/runtime";
import { valueAt } from "@kubekinds/runtime/internal";
import { POLICY } from "../../digest.js";
import type { TypeMeta } from "../../kinds/registry.js";
import { type Member, readObject } from "../../store/member.js";
import type { Listers } from "../request.js";
import { apiVersionOf, namesResource, type Resource, resourceOf } from "./matching.js";
import type { Params } from "./params.js";

/** A binding together with its policy. */
export interface Binding {
  member: Member;
  /** Among the bindings of the set and its context. */
  position: number;
  spec: IValidatingAdmissionPolicyBindingSpec;
  policy: Member;
  policySpec: IValidatingAdmissionPolicySpec;
  /** By the namespace of the request. */
  params: Map<string, Params>;
}

export const BINDING = "ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io";
const RULE_LISTS = [
  ["matchConstraints", "resourceRules"],
  ["matchConstraints", "excludeResourceRules"],
  ["matchResources", "resourceRules"],
  ["matchResources", "excludeResourceRules"],
];
/** Policies cannot lock themselves in, or stand in the way of authentication and authorization. */
const EXEMPT = /^admissionregistration\.k8s\.io \w+admissionpolic|^auth(?:entication|orization)\.k8s\.io \w+reviews$/;

/** A binding whose policy is missing has no effect. */
export function bindingsIn(listers: Listers): Binding[] {
  return listers.list(BINDING, "").flatMap((member, position) => {
    const spec = listers.stored(member).spec as Binding["spec"] | undefined;
    const policy = listers.find(POLICY, "", spec?.policyName ?? "");
    const policySpec = policy && (listers.stored(policy).spec as Binding["policySpec"] | undefined);
    return spec && policy && policySpec ? [{ member, position, spec, policy, policySpec, params: new Map() }] : [];
  });
}

/** Those whose policy has a rule for the resource. */
export function bindingsFor(resource: Resource, bindings: Binding[]): Binding[] {
  if (!resource.resource || EXEMPT.test(`${resource.group} ${resource.resource}`)) return [];
  return bindings.filter(({ policySpec }) =>
    policySpec.matchConstraints?.resourceRules?.some((rule) => namesResource(rule, resource)),
  );
}

/**
 * The other versions of these kinds that the rules name. A rule takes in every version of a kind unless it says
 * "Exact".
 */
export function equivalentTypes(members: readonly Member[], definitions: Kind[]): TypeMeta[] {
  const rules = members
    .map(readObject)
    .flatMap((object) =>
      RULE_LISTS.flatMap((list) => valueAt(object, ["spec", ...list]) ?? []),
    ) as INamedRuleWithOperations[];
  return definitions.map(resourceOf).flatMap((resource) => {
    const versions = new Set(rules.flatMap((rule) => (namesResource(rule, resource) ? (rule.apiVersions ?? []) : [])));
    const others = [...versions].filter((version) => version !== "*" && version !== resource.version);
    return others.map((version) => ({ apiVersion: apiVersionOf(resource, version), kind: resource.kind }));
  });
}
