// Security contexts, and the namespaces that a pod shares with its host.
import {
  inRange,
  maxSize,
  ProcMountType,
  type RuleContext,
  SELinuxMount,
  UserNamespacesHostNetworkSupport,
  UserNamespacesSupport,
  unlessEnabled,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IAppArmorProfile, ISeccompProfile, ISecurityContext } from "../../../generated/types.js";
import { relativePath } from "../file-names.js";
import { eachContainer, isPadded, type Spec } from "./parts.js";

const IPC_SYSCTL = /^(kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|fs[./]mqueue[./])/;
const PROFILE = "localhostProfile";
const WITHOUT_HOST_USERS = "when hostUsers is false";

export function groupId(id: number, context: RuleContext): void {
  inRange(id, context, 0, 2 ** 31 - 1);
}

export function sysctlName(name: string, context: RuleContext): void {
  if (name.length > 253 || !/^[a-z\d]+(([-_]+|[./])[a-z\d]+)*$/.test(name))
    context.invalid("", name, 'be up to 253 characters, in lower-case words joined by "." or "/"');
}

export function checkSecurityContext(security: Wire<ISecurityContext>, context: RuleContext): void {
  if (security.allowPrivilegeEscalation !== false) return;
  if (security.privileged || security.capabilities?.add?.includes("CAP_SYS_ADMIN"))
    context.invalid("allowPrivilegeEscalation", false, "be true or unset with privileged or CAP_SYS_ADMIN");
}

/** The name of the profile, if the type takes one. */
function localProfile({ type, localhostProfile }: Wire<ISeccompProfile>, context: RuleContext): string | undefined {
  if (type === "Localhost") {
    if (localhostProfile != null) return localhostProfile;
    context.required(PROFILE, 'when type is "Localhost"');
  } else if (localhostProfile != null) context.forbidden(PROFILE, 'unless type is "Localhost"');
}

export function checkSeccompProfile(profile: Wire<ISeccompProfile>, context: RuleContext): void {
  relativePath(localProfile(profile, context) ?? "", context, PROFILE);
}

export function checkAppArmorProfile(profile: Wire<IAppArmorProfile>, context: RuleContext): void {
  const name = localProfile(profile, context);
  if (name === "" || (name && isPadded(name))) context.invalid(PROFILE, name, "be a name with no space around it");
  maxSize(name, context, 4095, PROFILE);
}

export function seLinuxChangePolicy(policy: string, context: RuleContext): void {
  if (policy === "MountOption" && !context.enabled(SELinuxMount))
    context.invalid("", policy, `be "Recursive" ${unlessEnabled(SELinuxMount)}`, "enum");
}

export function verifyProcMount({ procMount }: Wire<ISecurityContext>, context: RuleContext, spec: Spec): void {
  if (procMount !== "Unmasked" || !context.enabled(ProcMountType)) return;
  if (spec.hostUsers !== false || !context.enabled(UserNamespacesSupport))
    context.forbidden("securityContext.procMount", 'to "Unmasked" unless hostUsers is false');
}

/** For a pod whose hostUsers is false. */
export function verifyUserNamespace(spec: Spec, context: RuleContext): void {
  if (!context.enabled(UserNamespacesSupport)) return;
  if (spec.hostNetwork && !context.enabled(UserNamespacesHostNetworkSupport))
    context.forbidden("hostNetwork", WITHOUT_HOST_USERS);
  for (const field of ["hostPID", "hostIPC"] as const) if (spec[field]) context.forbidden(field, WITHOUT_HOST_USERS);
  if (context.release < 34) return;
  eachContainer(spec, context, ({ volumeDevices }) => {
    if (volumeDevices?.length) context.rule("hostUsersDevices").forbidden("volumeDevices", WITHOUT_HOST_USERS);
  });
}

export function verifySysctlNamespaces(spec: Spec, context: RuleContext): void {
  spec.securityContext?.sysctls?.forEach(({ name }, index) => {
    const field = /^net[./]/.test(name ?? "") ? "hostNetwork" : IPC_SYSCTL.test(name ?? "") && "hostIPC";
    if (field && spec[field])
      context.forbidden(
        ["securityContext", "sysctls", index, "name"],
        `to ${context.show(name)} when ${field} is true`,
      );
  });
}
