// The annotations that the server reads on a Pod or a template.
import { list, type Report, type RuleContext } from "@kubekinds/runtime/internal";
import { validateToleration } from "../../../generated/validators.js";
import { annotationPath, deprecatedAnnotation, jsonAnnotation } from "../annotations.js";
import type { PodLike } from "./parts.js";
import { verifyProfileAnnotations } from "./profile-annotations.js";

export const MIRROR_ANNOTATION = "kubernetes.io/config.mirror";

function validateTolerations(value: unknown, report: Report): void {
  list(value, report, validateToleration);
}

function verifyAnnotation(pod: PodLike, context: RuleContext, key: string, value: string): void {
  switch (key) {
    case MIRROR_ANNOTATION:
      if (!pod.spec?.nodeName) context.invalid(annotationPath(key), value, "come with a nodeName");
      break;
    case "controller.kubernetes.io/pod-deletion-cost":
      if (!/^(0|-\d+|[1-9]\d*)$/.test(value) || (Number(value) | 0) !== Number(value))
        context.invalid(annotationPath(key), value, 'be a 32-bit integer with no "+" or leading zero');
      break;
    case "scheduler.alpha.kubernetes.io/tolerations":
      jsonAnnotation(pod, context, key, validateTolerations, "a list of valid tolerations");
      break;
    case "scheduler.alpha.kubernetes.io/critical-pod":
      deprecatedAnnotation(pod, context, key, "use priorityClassName");
      break;
    case "security.alpha.kubernetes.io/sysctls":
    case "security.alpha.kubernetes.io/unsafe-sysctls":
      deprecatedAnnotation(pod, context, key, "use securityContext.sysctls");
  }
}

export function verifyPodAnnotations(pod: PodLike, context: RuleContext, isPod: boolean): void {
  const annotations = pod.metadata?.annotations;
  if (!annotations) return;
  let hasProfiles = false;
  for (const key in annotations) {
    if (!key.includes("kubernetes.io/")) continue;
    verifyAnnotation(pod, context, key, annotations[key] as string);
    hasProfiles ||= key.includes(".security.");
  }
  if (hasProfiles) verifyProfileAnnotations(pod, context, annotations, isPod);
}
