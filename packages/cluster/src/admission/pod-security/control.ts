import type { IPodSecurityContext, ISecurityContext } from "@kubekinds/core-v1";
import type { PathSegment, Wire } from "@kubekinds/runtime/internal";
import { type Container, containersOf, type Pod } from "../pods.js";

export type SecurityContext = Wire<ISecurityContext & IPodSecurityContext>;

/** A pod, and the version of the standard that it is held to. */
export interface Inspection {
  pod: Pod;
  /** 34 for `v1.34`. */
  version: number;
  /** `demand` is a clause such as "must be false". */
  flag(path: PathSegment[], demand: string): void;
}

/** One control of the Pod Security Standards. Versions are those of the standard, which a Namespace may pin. */
export interface Control {
  /** Its ID in k8s.io/pod-security-admission/policy. */
  id: string;
  since?: number;
  /** The baseline control whose place it takes under `restricted`. */
  overrides?: string;
  /** From this version on, it does not apply to a pod whose `os` is Windows. */
  sparesWindowsSince?: number;
  /** From this version on, it does not apply to a pod with `hostUsers: false`. */
  sparesUserNamespacesSince?: number;
  check(inspection: Inspection): void;
}

export function allContainersOf(pod: Pod): [container: Container, path: PathSegment[]][] {
  return containersOf(pod, ["initContainers", "containers", "ephemeralContainers"]);
}

export function containerContextsOf(pod: Pod): [context: SecurityContext, path: PathSegment[]][] {
  return allContainersOf(pod).map(([{ securityContext }, path]) => [
    securityContext ?? {},
    [...path, "securityContext"],
  ]);
}

/** The pod's own, and then each container's. */
export function securityContextsOf(pod: Pod): [context: SecurityContext, path: PathSegment[]][] {
  return [[pod.spec?.securityContext ?? {}, ["spec", "securityContext"]], ...containerContextsOf(pod)];
}
