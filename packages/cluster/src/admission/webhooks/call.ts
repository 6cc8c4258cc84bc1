// One call of a webhook's function, held to what the server demands of a reply.

import type { IAdmissionRequest } from "@kubekinds/admission-v1";
import { isBase64, isObject, show } from "@kubekinds/runtime/internal";
import type { Phase } from "../request.js";
import type { Hook, WebhookResponse } from "./webhook.js";

export interface Answer extends Omit<WebhookResponse, "patch"> {
  /** The operations of its JSON patch. */
  patch: unknown[];
}

const DEFAULT_TIMEOUT_SECONDS = 10;

async function withinTimeout<Value>(value: Value | Promise<Value>, seconds: number): Promise<Value> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it has not answered in ${seconds} s`)), seconds * 1000);
  });
  try {
    return await Promise.race([value, timeout]);
  } finally {
    clearTimeout(timer);
  }
}

function operationsOf({ patch, patchType }: WebhookResponse, phase: Phase): unknown[] {
  if (!patch && patchType == null) return [];
  if (phase === "validate") throw new Error("a validating webhook must not answer with a patch");
  if (patchType !== "JSONPatch" || typeof patch !== "string" || !patch || !isBase64(patch))
    throw new Error('a patch must be in Base64, and come with the patchType "JSONPatch"');
  const text = new TextDecoder().decode(Uint8Array.from(atob(patch), (byte) => byte.charCodeAt(0)));
  const operations: unknown = JSON.parse(text) ?? [];
  if (Array.isArray(operations) && operations.every(isObject)) return operations;
  throw new Error("its patch is no list of operations");
}

/** Gives the answer, or why there is none, which the webhook's failurePolicy then deals with. */
export async function call(
  { name, spec, handler }: Hook,
  phase: Phase,
  request: IAdmissionRequest,
): Promise<Answer | string> {
  if (!handler)
    return `the cluster never calls out; give createCluster a function for it, as in webhooks: [{ name: ${JSON.stringify(name)}, ${phase} }]`;
  try {
    const { uid } = request;
    const response = await withinTimeout(handler(request), spec.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
    if (!isObject(response)) return `it answered ${show(response)}, which is no AdmissionResponse`;
    if (name && response.uid !== uid) return `its answer has the uid ${show(response.uid)}, and not the request's`;
    if (!Array.isArray(response.warnings ?? [])) return "the warnings in its answer are no list";
    return { ...response, patch: operationsOf(response, phase) };
  } catch (error) {
    return error instanceof Error ? error.message : show(error);
  }
}
