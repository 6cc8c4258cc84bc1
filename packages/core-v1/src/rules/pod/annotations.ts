// The annotations that the server reads on a Pod or a template.
import { list, type Report, run } from "@kubekinds/runtime/internal";
import { validateToleration } from "../../../generated/validators.js";
import type { PodLike } from "./parts.js";
import { verifyProfileAnnotations } from "./profile-annotations.js";

export const MIRROR_ANNOTATION = "kubernetes.io/config.mirror";

function areTolerations(json: string, report: Report): boolean {
  try {
    const options = { ...report.options, unknownFields: "ignore" } as const;
    return !run(JSON.parse(json), (value, inner) => list(value, inner, validateToleration), options, false).issues
      .length;
  } catch {
    return false;
  }
}

function verifyAnnotation(key: string, value: string, report: Report): void {
  const path = ["metadata", "annotations", key];
  const retire = (field: string): void => report.warn("deprecated", path, `has no effect; use ${field}`);
  switch (key) {
    case "controller.kubernetes.io/pod-deletion-cost":
      if (!/^(0|-\d+|[1-9]\d*)$/.test(value) || (Number(value) | 0) !== Number(value))
        report.invalid(path, value, 'be a 32-bit integer with no "+" or leading zero');
      break;
    case "scheduler.alpha.kubernetes.io/tolerations":
      if (value && !areTolerations(value, report))
        report.invalid(path, value, "be a list of valid tolerations in JSON");
      break;
    case "scheduler.alpha.kubernetes.io/critical-pod":
      retire("priorityClassName");
      break;
    case "security.alpha.kubernetes.io/sysctls":
    case "security.alpha.kubernetes.io/unsafe-sysctls":
      retire("securityContext.sysctls");
  }
}

export function verifyPodAnnotations(pod: PodLike, report: Report, isPod: boolean): void {
  const annotations = pod.metadata?.annotations;
  if (!annotations) return;
  let hasProfiles = false;
  for (const key in annotations) {
    if (!key.includes("kubernetes.io/")) continue;
    verifyAnnotation(key, annotations[key] as string, report);
    hasProfiles ||= key.includes(".security.");
  }
  if (hasProfiles) verifyProfileAnnotations(pod, report, annotations, isPod);
  if (annotations[MIRROR_ANNOTATION] !== undefined && !pod.spec?.nodeName)
    report.invalid(
      ["metadata", "annotations", MIRROR_ANNOTATION],
      annotations[MIRROR_ANNOTATION],
      "come with a nodeName",
    );
}
