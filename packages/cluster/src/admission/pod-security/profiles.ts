// The baseline controls on AppArmor, seccomp and SELinux.
import { ownValue } from "@kubekinds/runtime/internal";
import { allContainersOf, type Inspection, securityContextsOf } from "./control.js";

export const CONFINED = 'must be "RuntimeDefault" or "Localhost"';
/** Before this version of the standard, seccomp was set by annotations. */
export const SECCOMP_FIELD_SINCE = 19;

function confinedProfiles(field: "appArmorProfile" | "seccompProfile", { pod, flag }: Inspection): void {
  for (const [context, path] of securityContextsOf(pod)) {
    const profile = context[field];
    if (profile && profile.type !== "RuntimeDefault" && profile.type !== "Localhost")
      flag([...path, field, "type"], CONFINED);
  }
}

export function appArmorProfile(inspection: Inspection): void {
  confinedProfiles("appArmorProfile", inspection);
  for (const [key, value] of Object.entries(inspection.pod.metadata?.annotations ?? {})) {
    if (
      key.startsWith("container.apparmor.security.beta.kubernetes.io/") &&
      !/^(?:$|runtime\/default$|localhost\/)/.test(value)
    ) {
      inspection.flag(["metadata", "annotations", key], 'must be "runtime/default" or start with "localhost/"');
    }
  }
}

function seccompAnnotations({ pod, flag }: Inspection): void {
  const keys = allContainersOf(pod).map(([{ name }]) => `container.seccomp.security.alpha.kubernetes.io/${name}`);
  for (const key of ["seccomp.security.alpha.kubernetes.io/pod", ...keys]) {
    const value = ownValue(pod.metadata?.annotations ?? undefined, key);
    if (value === undefined || /^(?:(?:runtime|docker)\/default$|localhost\/)/.test(value)) continue;
    flag(["metadata", "annotations", key], 'must be "runtime/default" or "docker/default", or start with "localhost/"');
  }
}

export function seccompProfile(inspection: Inspection): void {
  if (inspection.version < SECCOMP_FIELD_SINCE) seccompAnnotations(inspection);
  else confinedProfiles("seccompProfile", inspection);
}

export function seLinuxOptions({ pod, version, flag }: Inspection): void {
  const types = [
    "container_t",
    "container_init_t",
    "container_kvm_t",
    ...(version >= 31 ? ["container_engine_t"] : []),
  ];
  for (const [{ seLinuxOptions: options }, path] of securityContextsOf(pod)) {
    if (options?.type && !types.includes(options.type)) {
      flag([...path, "seLinuxOptions", "type"], `must be one of ${types.join(", ")}`);
    }
    for (const field of ["user", "role"] as const) {
      if (options?.[field]) flag([...path, "seLinuxOptions", field], "must not be set");
    }
  }
}
