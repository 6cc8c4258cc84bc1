// The ValidatingAdmissionPolicy plugin, after the dispatcher in
// k8s.io/apiserver/pkg/admission/plugin/policy/validating.

import { EvaluationError } from "@kubekinds/cel/internal/evaluator";
import type { Kind } from "@kubekinds/runtime";
import { valueAt } from "@kubekinds/runtime/internal";
import { POLICY } from "../../digest.js";
import type { Finding } from "../../finding.js";
import { type TypeMeta, typeOf } from "../../kinds/registry.js";
import { ensure } from "../../store/identity.js";
import { type Member, readObject } from "../../store/member.js";
import { perStore, type Store } from "../../store/store.js";
import type { AdmissionPlugin, AdmissionRequest, Listers } from "../request.js";
import { indexBindings } from "./binding-index.js";
import { BINDING, type Binding, bindingsFor, bindingsIn, collectParams, equivalentTypes } from "./bindings.js";
import { type CompiledPolicy, compilePolicy } from "./compile-policy.js";
import { type Decision, decide, decisionOn, dependingOn } from "./decisions.js";
import { type Match, matchedVersion, matchesNamespaceSelector, matchesObjectSelector, resourceOf } from "./matching.js";
import { namespaceOfRequest, type RequestVariables, requestVariables } from "./variables.js";

/** A context's policies are the same members in every set. */
const compiledPolicies = /*#__PURE__*/ new WeakMap<Member, CompiledPolicy>();

function toFinding(
  { outcome, message, computed, expression, alwaysDenies }: Decision,
  { member, spec, policy }: Binding,
): Finding[] {
  const denies = alwaysDenies || spec.validationActions?.includes("Deny");
  if (!denies && !spec.validationActions?.includes("Warn")) return [];
  const name = `ValidatingAdmissionPolicy ${policy.name}${member.name === policy.name ? "" : ` (binding ${member.name})`}`;
  const related = expression ? { member: policy, path: expression.path } : { member, path: ["spec"] };
  const params = { policy: policy.name, binding: member.name };
  const common = { rule: "validatingAdmissionPolicy", params, related, source: "apiserver" } as const;
  if (outcome === "unknown")
    return [
      {
        ...common,
        path: [],
        code: "unchecked",
        severity: "warning",
        message: `is not checked against ${name}, which depends on ${message}`,
      },
    ];
  const verb = `${denies ? "is denied by" : "gets a warning from"} ${name}${outcome === "error" ? ", which fails" : ""}`;
  return [
    {
      ...common,
      path: expression?.field ?? [],
      code: "denied",
      severity: denies ? "error" : "warning",
      message: `${verb}: ${message}`,
      ...(computed && { quoted: [computed] }),
    },
  ];
}

function matchesNamespace({ spec, policySpec }: Binding, request: AdmissionRequest): Match {
  const matches = [policySpec.matchConstraints, spec.matchResources].map((criteria) =>
    matchesNamespaceSelector(criteria ?? {}, request),
  );
  return matches.includes(false) ? false : matches.every(Boolean) || undefined;
}

function decisionsOf(
  binding: Binding,
  request: AdmissionRequest,
  listers: Listers,
  variablesFor: (version: string) => RequestVariables,
): Decision[] {
  const { spec, policy, policySpec } = binding;
  const criteria = [policySpec.matchConstraints ?? {}, spec.matchResources ?? {}];
  const resource = resourceOf(request.definition);
  const [version, bindingVersion] = criteria.map((each) => matchedVersion(each, resource, request, listers));
  if (!version || !bindingVersion || !criteria.every((each) => matchesObjectSelector(each, request))) return [];

  const ignoresErrors = policySpec.failurePolicy === "Ignore";
  const namespace = namespaceOfRequest(request);
  const params = ensure(binding.params, namespace, () =>
    collectParams(policySpec.paramKind, spec.paramRef, namespace, listers),
  );
  if (params instanceof EvaluationError) {
    const decision = decisionOn(params);
    return ignoresErrors && decision.outcome === "error"
      ? []
      : [{ ...decision, alwaysDenies: decision.outcome === "error" }];
  }
  const compiled = ensure(compiledPolicies, policy, () => compilePolicy(policySpec));
  const isSecret = resource.kind === "Secret" || policySpec.paramKind?.kind === "Secret";
  return params.flatMap((each) =>
    decide(compiled, { ...variablesFor(version), params: each }, { ignoresErrors, isSecret }),
  );
}

export function admitByPolicies(listers: Listers): AdmissionPlugin {
  const bindings = bindingsIn(listers);
  const indexes = new Map<Kind, (request: AdmissionRequest) => Binding[]>();

  const validate = (request: AdmissionRequest): Finding[] => {
    const { member, definition } = request;
    // Policies never see what the server has refused, and their expressions count on that.
    if (member.standing !== "accepted") return [];
    const candidates = ensure(indexes, definition, () => indexBindings(bindingsFor(resourceOf(definition), bindings)));
    const variables = new Map<string, RequestVariables>();
    const variablesFor = (version: string): RequestVariables =>
      ensure(variables, version, () => requestVariables(request, version, listers));
    const unknownLabels: Decision = {
      outcome: "unknown",
      message: `the labels of Namespace ${member.namespace}, which is in neither the set nor its context`,
    };

    const findings = candidates(request).flatMap((binding) => {
      const match = matchesNamespace(binding, request);
      const decisions = match === false ? [] : decisionsOf(binding, request, listers, variablesFor);
      return dependingOn(match ? undefined : unknownLabels, decisions).flatMap((each) => toFinding(each, binding));
    });
    // Several parameters, or several expressions that need the user, can give the same finding.
    return [...new Map(findings.map((finding) => [`${finding.path} ${finding.message}`, finding])).values()];
  };
  return { validate };
}

const definitionsIn = /*#__PURE__*/ perStore((store) => new Set(store.members.map(({ definition }) => definition)));

/** The kinds that the policies may read: those of the store, their other versions, and those of parameters. */
export function typesReadByPolicies(store: Store): TypeMeta[] {
  const definitions = [store, store.context]
    .flatMap((layer) => (layer ? [...definitionsIn(layer)] : []))
    .filter((definition) => definition !== undefined);
  const [policies = [], bindings = []] = [POLICY, BINDING].map((groupKind) =>
    store.list(groupKind, "").filter(({ standing }) => standing !== "undecodable"),
  );
  const paramKinds = policies.flatMap((policy) => typeOf(valueAt(readObject(policy), ["spec", "paramKind"])) ?? []);
  return [...definitions, ...paramKinds, ...equivalentTypes([...policies, ...bindings], definitions)].map(
    ({ apiVersion, kind }) => ({ apiVersion, kind }),
  );
}
