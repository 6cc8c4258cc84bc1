// Which policies of one kind, mutating or validating, take in a request, and with which parameters.

import { EvaluationError } from "@kubekinds/cel/internal/evaluator";
import type { Kind } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import { ensure } from "../../store/identity.js";
import type { Member } from "../../store/member.js";
import type { Listers } from "../listers.js";
import type { AdmissionRequest, Objection } from "../request.js";
import { type BindingIndex, indexBindings } from "./binding-index.js";
import { type Binding, bindingKindOf, bindingsFor, bindingsIn, collectParams } from "./bindings.js";
import { type CompiledPolicy, compilePolicy } from "./compile-policy.js";
import { type Decision, decisionOn, type Options } from "./decisions.js";
import { matchOf, resourceOf } from "./matching.js";
import { namespaceOfRequest } from "./variables.js";

export interface Invocation {
  binding: Binding;
  policy: CompiledPolicy;
  options: Options;
  /** The one that the policy's rule names, to which the server converts the objects. */
  version: string;
  /** The policy runs once for each. Null stands for no parameters. */
  params: (Fields | null)[];
  /** Why the binding has no parameters. */
  fault?: Decision | undefined;
  /** What a cluster would have to confirm before the binding takes the request in. */
  doubt?: Decision | undefined;
}

interface Configuration {
  policies: readonly Member[];
  bindings: Binding[];
  indexes: WeakMap<Kind, BindingIndex>;
}

/** A context's policies are the same members in every set. */
const compiledPolicies = /*#__PURE__*/ new WeakMap<Member, CompiledPolicy>();
/** By the list of the bindings. */
const configurations = /*#__PURE__*/ new WeakMap<readonly Member[], Configuration>();

function candidatesFor(policyKind: string, request: AdmissionRequest, listers: Listers): Binding[] {
  const members = listers.list(bindingKindOf(policyKind), "");
  if (members.length === 0) return [];
  const policies = listers.list(policyKind, "");
  if (configurations.get(members)?.policies !== policies)
    configurations.set(members, { policies, bindings: bindingsIn(policyKind, listers), indexes: new WeakMap() });
  const { bindings, indexes } = configurations.get(members) as Configuration;
  const { definition } = request.attributes;
  return ensure(indexes, definition, () => indexBindings(bindingsFor(resourceOf(definition), bindings)))(
    request,
    listers,
  );
}

export function invocationsOf(policyKind: string, request: AdmissionRequest, listers: Listers): Invocation[] {
  return candidatesFor(policyKind, request, listers).flatMap((binding): Invocation[] => {
    const { spec, policySpec } = binding;
    const match = matchOf([policySpec.matchConstraints ?? {}, spec.matchResources ?? {}], request, listers);
    if (!match) return [];
    const isLive = !!listers.live;
    const isSecret = !isLive && (request.groupKind === "Secret" || policySpec.paramKind?.kind === "Secret");
    const options = { ignoresErrors: policySpec.failurePolicy === "Ignore", isSecret, isLive };
    const policy = ensure(compiledPolicies, binding.policy, () => compilePolicy(policySpec));
    const message = `the labels of Namespace ${request.namespace}, which is in neither the set nor its context`;
    const doubt = match.isSure ? undefined : ({ outcome: "unknown", message } as const);
    const invocation = { binding, policy, options, version: match.version, doubt };
    const params = collectParams(binding, namespaceOfRequest(request), listers);
    if (!(params instanceof EvaluationError)) return [{ ...invocation, params }];
    const fault = decisionOn(params);
    if (fault.outcome === "unknown") return [{ ...invocation, params: [], fault }];
    return options.ignoresErrors ? [] : [{ ...invocation, params: [], fault: { ...fault, alwaysDenies: true } }];
  });
}

/** A decision in the words of an issue. Unless it `denies`, it is a warning. */
export function objectionTo(decision: Decision, { member, policy }: Binding, denies: boolean): Objection {
  const { outcome, message, computed, expression } = decision;
  const name = `${policy.kind} ${policy.name}${member.name === policy.name ? "" : ` (binding ${member.name})`}`;
  const common: Pick<Objection, "rule" | "params" | "related" | "source"> = {
    rule: policy.kind.replace(/^./, (initial) => initial.toLowerCase()),
    params: { policy: policy.name, binding: member.name },
    related: expression ? { member: policy, path: expression.path } : { member, path: ["spec"] },
    source: "apiserver",
  };
  if (outcome === "unknown") {
    const unchecked = `is not checked against ${name}, which depends on ${message}`;
    return { ...common, path: [], code: "unchecked", severity: "warning", message: unchecked };
  }
  const verb = `${denies ? "is denied by" : "gets a warning from"} ${name}${outcome === "error" ? ", which fails" : ""}`;
  return {
    ...common,
    path: expression?.field ?? [],
    code: "denied",
    severity: denies ? "error" : "warning",
    message: `${verb}: ${message}`,
    ...(computed && { quoted: [computed] }),
  };
}
