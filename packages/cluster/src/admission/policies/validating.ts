// The ValidatingAdmissionPolicy plugin, after the dispatcher in
// k8s.io/apiserver/pkg/admission/plugin/policy/validating.

import { ownValue } from "@kubekinds/runtime/internal";
import { VALIDATING_POLICY } from "../../digest.js";
import { ensure } from "../../store/identity.js";
import type { AdmissionPlugin, Objection } from "../request.js";
import type { Binding } from "./bindings.js";
import { type Decision, decide, dependingOn } from "./decisions.js";
import { invocationsOf, objectionTo } from "./invocations.js";
import { type RequestVariables, requestVariables } from "./variables.js";

const CODES: Record<string, number> = { Forbidden: 403, RequestEntityTooLarge: 413 };

function objectionsOf(decision: Decision, binding: Binding): Objection[] {
  const { validationActions } = binding.spec;
  const denies = !!(decision.alwaysDenies || validationActions?.includes("Deny"));
  if (!denies && !validationActions?.includes("Warn")) return [];
  const objection = objectionTo(decision, binding, denies);
  const { reason = "Invalid" } = decision;
  const status = { code: ownValue(CODES, reason) ?? 422, reason, causes: [{ message: objection.message }] };
  return [{ ...objection, status }];
}

export const validatingAdmissionPolicy: AdmissionPlugin = {
  validate(request, listers) {
    const invocations = request.isValid ? invocationsOf(VALIDATING_POLICY, request, listers) : [];
    if (invocations.length === 0) return undefined;
    const variables = new Map<string, RequestVariables>();
    const objections = invocations.flatMap(({ binding, policy, options, version, params, fault, doubt }) => {
      const decisions = params.flatMap((each) => {
        const values = ensure(variables, version, () => requestVariables(request, version, "validate", listers));
        return decide(policy, { ...values, params: each }, options);
      });
      return dependingOn(doubt, fault ? [fault] : decisions).flatMap((decision) => objectionsOf(decision, binding));
    });
    // The server tells only of the first denial.
    const first = objections.find(({ severity }) => severity === "error");
    return listers.live ? objections.filter((each) => each === first || each.severity === "warning") : objections;
  },
};
