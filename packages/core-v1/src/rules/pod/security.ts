// Security contexts, and the namespaces that a pod shares with its host.
import { inRange, maxSize, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IAppArmorProfile, ISeccompProfile, ISecurityContext } from "../../../generated/types.js";
import { relativePath } from "../file-names.js";
import { eachContainer, isPadded, type Spec } from "./parts.js";

const IPC_SYSCTL = /^(kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|fs[./]mqueue[./])/;
const PROFILE = "localhostProfile";
const WITHOUT_HOST_USERS = "when hostUsers is false";

export function groupId(id: number, report: Report): void {
  inRange(id, report, 0, 2 ** 31 - 1);
}

export function sysctlName(name: string, report: Report): void {
  if (name.length > 253 || !/^[a-z\d]+(([-_]+|[./])[a-z\d]+)*$/.test(name))
    report.invalid("", name, 'be up to 253 characters, in lower-case words joined by "." or "/"');
}

export function checkSecurityContext(context: Wire<ISecurityContext>, report: Report): void {
  if (context.allowPrivilegeEscalation !== false) return;
  if (context.privileged || context.capabilities?.add?.includes("CAP_SYS_ADMIN"))
    report.invalid("allowPrivilegeEscalation", false, "be true or unset with privileged or CAP_SYS_ADMIN");
}

/** The name of the profile, if the type takes one. */
function localProfile({ type, localhostProfile }: Wire<ISeccompProfile>, report: Report): string | undefined {
  if (type === "Localhost") {
    if (localhostProfile != null) return localhostProfile;
    report.required(PROFILE, 'when type is "Localhost"');
  } else if (localhostProfile != null) report.forbidden(PROFILE, 'unless type is "Localhost"');
}

export function checkSeccompProfile(profile: Wire<ISeccompProfile>, report: Report): void {
  relativePath(localProfile(profile, report) ?? "", report, PROFILE);
}

export function checkAppArmorProfile(profile: Wire<IAppArmorProfile>, report: Report): void {
  const name = localProfile(profile, report);
  if (name === "" || (name && isPadded(name))) report.invalid(PROFILE, name, "be a name with no space around it");
  maxSize(name, report, 4095, PROFILE);
}

/** Before 1.33, the server drops hostUsers and procMount. */
export function verifyProcMount({ procMount }: Wire<ISecurityContext>, report: Report, spec: Spec): void {
  if (procMount === "Unmasked" && report.release >= 33 && spec.hostUsers !== false)
    report.forbidden("securityContext.procMount", 'to "Unmasked" unless hostUsers is false');
}

/** For a pod whose hostUsers is false. */
export function verifyUserNamespace(spec: Spec, report: Report): void {
  if (report.release < 33) return;
  for (const field of ["hostNetwork", "hostPID", "hostIPC"] as const)
    if (spec[field]) report.forbidden(field, WITHOUT_HOST_USERS);
  if (report.release < 34) return;
  eachContainer(spec, report, ({ volumeDevices }) => {
    if (volumeDevices?.length) report.forbidden("volumeDevices", WITHOUT_HOST_USERS);
  });
}

export function verifySysctlNamespaces(spec: Spec, report: Report): void {
  spec.securityContext?.sysctls?.forEach(({ name }, index) => {
    const field = /^net[./]/.test(name ?? "") ? "hostNetwork" : IPC_SYSCTL.test(name ?? "") && "hostIPC";
    if (field && spec[field])
      report.forbidden(["securityContext", "sysctls", index, "name"], `to ${report.show(name)} when ${field} is true`);
  });
}
