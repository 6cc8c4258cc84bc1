import type {
  INamedRuleWithOperations,
  IValidatingAdmissionPolicyBindingSpec,
} from "@kubekinds/admissionregistration-v1";
import { EvaluationError, readJson, Unknown } from "@kubekinds/cel/internal/evaluator";
import type { Kind } from "@kubekinds/runtime";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { neededKind } from "../../kinds/missing-imports.js";
import type { TypeMeta } from "../../kinds/registry.js";
import { ensure, groupKindOf } from "../../store/identity.js";
import { type Member, readObject } from "../../store/member.js";
import type { Listers } from "../listers.js";
import type { PolicySpec } from "./compile-policy.js";
import { apiVersionOf, namesResource, type Resource, resourceOf, selectsObject } from "./matching.js";
import { withServerFields } from "./server-fields.js";

/** A binding together with its policy. That of a mutating policy has no validationActions. */
export interface Binding {
  member: Member;
  /** Among the bindings of the set and its context. */
  position: number;
  spec: IValidatingAdmissionPolicyBindingSpec;
  policy: Member;
  policySpec: PolicySpec;
  /** The parameters that its selector finds in each list. */
  selected: WeakMap<readonly Member[], Member[]>;
}

const RULE_LISTS = [
  ["matchConstraints", "resourceRules"],
  ["matchConstraints", "excludeResourceRules"],
  ["matchResources", "resourceRules"],
  ["matchResources", "excludeResourceRules"],
];
/** Policies cannot lock themselves in, or stand in the way of authentication and authorization. */
const EXEMPT = /^admissionregistration\.k8s\.io \w+admissionpolic|^auth(?:entication|orization)\.k8s\.io \w+reviews$/;

export function bindingKindOf(policyKind: string): string {
  return policyKind.replace(".", "Binding.");
}

/** A binding whose policy is missing has no effect. */
export function bindingsIn(policyKind: string, listers: Listers): Binding[] {
  return listers.list(bindingKindOf(policyKind), "").flatMap((member, position) => {
    const spec = listers.stored(member).spec as Binding["spec"] | undefined;
    const policy = listers.find(policyKind, "", spec?.policyName ?? "");
    const policySpec = policy && (listers.stored(policy).spec as Binding["policySpec"] | undefined);
    return spec && policy && policySpec
      ? [{ member, position, spec, policy, policySpec, selected: new WeakMap() }]
      : [];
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

/** As CEL values. */
const paramValues = /*#__PURE__*/ new WeakMap<Member, Fields>();

/**
 * After CollectParams. A namespaced parameter is looked for in `requestNamespace`, unless the binding names another. Null
 * stands for no parameters. An error is a fault in the binding.
 */
export function collectParams(
  { spec: { paramRef }, policySpec: { paramKind }, selected }: Binding,
  requestNamespace: string,
  listers: Listers,
): (Fields | null)[] | EvaluationError {
  if (!paramKind || !paramRef) return [null];
  const { apiVersion = "", kind = "" } = paramKind;
  const definition = neededKind({ apiVersion, kind }, listers.kinds);
  if (!definition && listers.live) return new EvaluationError(`its paramKind, ${apiVersion} ${kind}, is not served`);
  if (!definition) return new Unknown(`parameters of ${apiVersion} ${kind}, a kind whose CRD was not given`);
  const { isNamespaced, isCustom } = resourceOf(definition);
  const namespace = isNamespaced ? paramRef.namespace || requestNamespace : "";
  if (isNamespaced && !namespace)
    return new EvaluationError("its paramRef needs a namespace, because this object has none");
  if (!isNamespaced && paramRef.namespace)
    return new EvaluationError(`its paramRef has a namespace, but a ${kind} has none`);

  const groupKind = groupKindOf(apiVersion, kind);
  const { live } = listers;
  const labelled = (member: Member): Fields =>
    live ? { metadata: { labels: live.labelsOf(member) } } : listers.stored(member);
  const select = (all: readonly Member[]): Member[] =>
    ensure(selected, all, () => all.filter((member) => selectsObject(paramRef.selector, labelled(member))));
  const members = paramRef.name
    ? [listers.find(groupKind, namespace, paramRef.name)].filter((member) => member !== undefined)
    : select(listers.list(groupKind, namespace));
  if (members.length === 0 && paramRef.parameterNotFoundAction === "Deny") {
    const wanted = paramRef.name ? `${kind} ${paramRef.name}` : `${kind} that its paramRef selects`;
    const lack = listers.live ? "there is no" : "neither the set nor its context has a";
    return new EvaluationError(`${lack} ${wanted}${namespace && ` in ${namespace}`}`);
  }
  return members.map((member) => {
    const stored = listers.stored(member);
    if (live) return readJson(live.convert(stored, apiVersion)) as Fields;
    return ensure(paramValues, member, () => withServerFields(stored, { groupKind, isCustom, stage: "stored" }));
  });
}
