// The MutatingAdmissionPolicy plugin, after the dispatcher in k8s.io/apiserver/pkg/admission/plugin/policy/mutating.

import { EvaluationError, ServerPanic } from "@kubekinds/cel/internal/evaluator";
import type { Fields } from "@kubekinds/runtime/internal";
import { isEqual } from "@kubekinds/runtime/internal/updates";
import { MUTATING_POLICY } from "../../digest.js";
import { textAt } from "../../field-patterns.js";
import type { Listers } from "../listers.js";
import type { AdmissionPlugin, AdmissionRequest, Objection } from "../request.js";
import type { Mutation } from "./compile-policy.js";
import { type Decision, decideConditions, decisionOn } from "./decisions.js";
import { evaluatePatch } from "./evaluation.js";
import { type Invocation, invocationsOf, objectionTo } from "./invocations.js";
import { resourceOf } from "./matching.js";
import { applyMutation, type Failure } from "./patches.js";
import { inVersion, requestVariables } from "./variables.js";

/** A decision, and the Status that it leads to. */
type Fault = Decision & Pick<Failure, "isInternal">;

function mutate(
  mutation: Mutation,
  invocation: Invocation,
  params: unknown,
  request: AdmissionRequest,
  listers: Listers,
): Fault[] {
  const { binding, policy, options, version } = invocation;
  const before = request.object as Fields;
  const values = { ...requestVariables(request, version, "mutate", listers), params };
  const patch = evaluatePatch(mutation, { policy, values, hasAuthorizer: true, isLive: options.isLive });
  if (patch instanceof EvaluationError)
    return [{ ...decisionOn(patch, mutation, options.isSecret), isInternal: patch instanceof ServerPanic }];
  const object = inVersion(before, version, request, listers);
  // The server tries to convert the result straight back, which it can do only for a custom resource (dispatchOne).
  if (object !== before && !resourceOf(request.attributes.definition).isCustom) {
    const message = `the server cannot mutate ${before.apiVersion} under a rule for ${version}; name both versions`;
    return [{ outcome: "error", message, expression: mutation }];
  }
  if (!object) return [{ outcome: "unknown", message: `its conversion to ${version}`, expression: mutation }];
  const result = applyMutation(mutation, patch, object, listers);
  if ("problem" in result) {
    const message = options.isSecret ? "its patch does not fit the object" : result.problem;
    return [{ outcome: "error", message, computed: message, expression: mutation, isInternal: result.isInternal }];
  }
  const after = inVersion(result.object, (before.apiVersion as string).replace(/.*\//, ""), request, listers) as Fields;
  request.needsReinvocation = true;
  if (isEqual(after, before)) return [];
  request.object = after;
  request.changes.push({ member: binding.policy, path: mutation.path, before, after, isSecret: options.isSecret });
  return [];
}

function invoke(invocation: Invocation, params: Fields | null, request: AdmissionRequest, listers: Listers): Fault[] {
  const { binding, policy, options, version } = invocation;
  const key = `${binding.member.name} ${textAt(params, "metadata", "namespace")} ${textAt(params, "metadata", "name")}`;
  if (request.isReinvocation && !request.reinvocable.has(key)) return [];
  const values = (): object => ({ ...requestVariables(request, version, "mutate", listers), params });
  const conditions = decideConditions(policy, values, options);
  if (!conditions) return [];
  const doubt = invocation.doubt ?? conditions.unknown;
  if (doubt) request.doubts.push(objectionTo(doubt, binding, false));
  if (doubt && request.skipsDoubtful) return [];
  if (conditions.errors.length > 0) return conditions.errors;
  // Any mutation that runs, even its own and even one that changes nothing, has such a policy run again.
  if (binding.policySpec.reinvocationPolicy === "IfNeeded") request.reinvocable.set(key, undefined);
  return policy.mutations.flatMap((mutation) => mutate(mutation, invocation, params, request, listers));
}

function objectionsOf(invocation: Invocation, request: AdmissionRequest, listers: Listers): Objection[] {
  const { binding, options, params, fault, doubt } = invocation;
  if (fault && doubt) return [objectionTo(doubt, binding, false)];
  const faults: Fault[] = fault ? [fault] : params.flatMap((each) => invoke(invocation, each, request, listers));
  return faults
    .filter(({ outcome, isInternal }) => outcome !== "error" || isInternal || !options.ignoresErrors)
    .map((each) => {
      const objection = objectionTo(each, binding, true);
      const causes = [{ message: objection.message }];
      const ofPolicy = { reason: fault ? "Forbidden" : "Invalid", causes };
      const status = each.isInternal ? { code: 500, reason: "InternalError", details: {}, causes } : ofPolicy;
      return { ...objection, path: [], status };
    });
}

export const mutatingAdmissionPolicy: AdmissionPlugin = {
  mutate(request, listers) {
    // Before 1.36 the gate is off by default, but so is the API. A cluster that holds such a policy has both on.
    if (listers.store.options.featureGates?.MutatingAdmissionPolicy === false) return undefined;
    const invocations =
      request.attributes.operation === "DELETE" ? [] : invocationsOf(MUTATING_POLICY, request, listers);
    return invocations.length > 0 ? invocations.flatMap((each) => objectionsOf(each, request, listers)) : undefined;
  },
};
