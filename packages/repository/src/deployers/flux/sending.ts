import type { SendingOf } from "../../applies/sending.js";

/** How kustomize-controller sends the objects of this Kustomization. */
export function fluxSending(_kustomization: unknown): SendingOf {
  return () => ({});
}
