// MutatingAdmissionWebhook and ValidatingAdmissionWebhook. A webhook of admissionregistration.k8s.io/v1 has no side effects
// in a dry run, so each is called for those too.

import type { IAdmissionRequest } from "@kubekinds/admission-v1";
import { type Fields, toPlain } from "@kubekinds/runtime/internal";
import { applyJsonPatch, isEqual, PatchError } from "@kubekinds/runtime/internal/updates";
import type { Listers } from "../listers.js";
import { decodePatched, describeIssue } from "../patched.js";
import { decideConditions } from "../policies/decisions.js";
import { matchOf } from "../policies/matching.js";
import { describeRequest, inVersion, requestVariables } from "../policies/variables.js";
import {
  type AdmissionPlugin,
  type AdmissionRequest,
  denial,
  denials,
  type Objection,
  type Phase,
} from "../request.js";
import { type Answer, call } from "./call.js";
import { type Hook, hooksOf, type Webhook } from "./webhook.js";

/** A broken webhook must not keep anybody from removing it. */
const EXEMPT = /^(?:Mutating|Validating)(?:WebhookConfiguration|AdmissionPolicy(?:Binding)?)\.admissionregistration\./;

function internal(message: string): Objection[] {
  return denial([], message, { code: 500, reason: "InternalError", message, details: {}, causes: [{ message }] });
}

/** The Status is the webhook's own, but is never a success. */
function refusal({ title }: Hook, { status }: Answer): Objection[] {
  const { code = 0, reason = "", details } = status ?? {};
  const message = `${title} denies the request${status?.message || reason ? `: ${status?.message || reason}` : ""}`;
  const isCode = Number.isInteger(code) && code >= 400 && code < 600;
  return denial([], message, { code: isCode ? code : 400, reason, message, details: (details as Fields) ?? null });
}

function applyPatch(
  { title }: Hook,
  patch: unknown[],
  version: string,
  request: AdmissionRequest,
  listers: Listers,
): Objection[] {
  const before = request.object;
  if (!before) return internal(`${title} answers a deletion with a patch`);
  const object = inVersion(before, version, request, listers) as Fields;
  try {
    const patched = decodePatched(applyJsonPatch(object, patch), object, false, listers);
    if (typeof patched === "string") return internal(`after the patch of ${title}, ${patched}`);
    if (isEqual(patched, object)) return [];
    request.object = inVersion(patched, (before.apiVersion as string).replace(/.*\//, ""), request, listers) as Fields;
    request.needsReinvocation = true;
    return [];
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    return internal(
      `${title} answers with a patch that does not fit: ${describeIssue({ path: ["patch", ...error.path], message: error.message })}`,
    );
  }
}

async function consult(hook: Hook, phase: Phase, request: AdmissionRequest, listers: Listers): Promise<Objection[]> {
  const { key, title, spec } = hook;
  const { rules: resourceRules = [], failurePolicy } = spec;
  const { version } = (resourceRules.length > 0 && matchOf([{ ...spec, resourceRules }], request, listers)) || {};
  if (!version) return [];
  const ignoresErrors = failurePolicy === "Ignore";
  const values = (): object => requestVariables(request, version, phase, listers);
  const conditions = decideConditions(hook.conditions, values, { ignoresErrors, isSecret: false, isLive: true });
  const [error] = conditions?.errors ?? [];
  if (!conditions || error)
    return error && !ignoresErrors ? denial([], `a condition of ${title} fails: ${error.message}`) : [];
  // It is asked again only if the object has changed since it last saw it.
  if (request.isReinvocation && isEqual(request.reinvocable.get(key) ?? request.object, request.object)) return [];

  const [object, oldObject] = [request.object, request.oldObject].map((each) =>
    each ? inVersion(each, version, request, listers) : null,
  );
  const review = toPlain({ uid: crypto.randomUUID(), ...describeRequest(request, version), object, oldObject });
  const answer = await call(hook, phase, review as IAdmissionRequest);
  const objections: Objection[] = [];
  if (typeof answer === "string") objections.push(...(ignoresErrors ? [] : internal(`${title} has failed: ${answer}`)));
  else {
    const warnings = (answer.warnings ?? []).map((text) => ({
      path: [],
      message: text,
      status: { message: String(text) },
    }));
    objections.push(...denials(warnings, undefined, "warning"));
    if (answer.allowed !== true) objections.push(...refusal(hook, answer));
    else if (answer.patch.length > 0) objections.push(...applyPatch(hook, answer.patch, version, request, listers));
  }
  if (spec.reinvocationPolicy === "IfNeeded") request.reinvocable.set(key, request.object);
  return objections;
}

async function inTurn(hooks: Hook[], request: AdmissionRequest, listers: Listers): Promise<Objection[]> {
  const objections: Objection[] = [];
  for (const hook of hooks)
    if (!objections.some(({ severity }) => severity === "error"))
      objections.push(...(await consult(hook, "mutate", request, listers)));
  return objections;
}

/** The server tells of whichever refusal comes first. Here it is the first in order, so that a test can be repeated. */
async function atOnce(hooks: Hook[], request: AdmissionRequest, listers: Listers): Promise<Objection[]> {
  const objections = (await Promise.all(hooks.map((hook) => consult(hook, "validate", request, listers)))).flat();
  const first = objections.find(({ severity }) => severity === "error");
  return objections.filter((each) => each === first || each.severity === "warning");
}

export function webhookPlugin(phase: Phase, webhooks: readonly Webhook[]): AdmissionPlugin {
  const hooksFor = hooksOf(phase, webhooks);
  return {
    [phase](request: AdmissionRequest, listers: Listers) {
      const hooks = hooksFor(request.attributes.definition.kind, listers);
      if (hooks.length === 0 || EXEMPT.test(request.groupKind)) return undefined;
      return (phase === "mutate" ? inTurn : atOnce)(hooks, request, listers);
    },
  };
}
