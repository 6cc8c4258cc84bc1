// The fields that depend on a pod's operating system (`validateWindows` and `validateLinux`).
import {
  byteLength,
  PodLevelResources,
  type RuleContext,
  SELinuxChangePolicy,
  SupplementalGroupsPolicy,
  UserNamespacesSupport,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IWindowsSecurityContextOptions } from "../../../generated/types.js";
import { eachContainer, forbidFields, type Spec } from "./parts.js";

const LINUX_ONLY = [
  "allowPrivilegeEscalation",
  "appArmorProfile",
  "capabilities",
  "fsGroup",
  "fsGroupChangePolicy",
  "privileged",
  "procMount",
  "readOnlyRootFilesystem",
  "runAsGroup",
  "runAsUser",
  "seccompProfile",
  "seLinuxOptions",
  "supplementalGroups",
];
const NETBIOS_DOMAIN = /^(?!\.)[^/:*?"<>|]{1,15}$/u;
const DNS_PART = /^(?!-)[-a-z\d]{0,62}[a-z\d]$/i;
const HOST_PROCESS = "securityContext.windowsOptions.hostProcess";

export function checkWindowsSecurityContextOptions(
  options: Wire<IWindowsSecurityContextOptions>,
  context: RuleContext,
): void {
  if (options.gmsaCredentialSpec === "") context.invalid("gmsaCredentialSpec", "", "have content, or be left out");
}

function isDomain(domain: string): boolean {
  return NETBIOS_DOMAIN.test(domain) || (domain.length < 256 && domain.split(".").every((part) => DNS_PART.test(part)));
}

export function windowsUserName(name: string, context: RuleContext): void {
  const [user = "", domain, excess] = name.split("\\").reverse();
  const isUser = byteLength(user) <= 104 && !/^[. ]*$|["/:;|=,+*?<>@[\]]/.test(user);
  if (!isUser || /[^ -~\x80-\uffff]/.test(name) || excess !== undefined || (domain !== undefined && !isDomain(domain)))
    context.invalid("", name, 'be USER or DOMAIN\\USER, with 1 to 104 characters in USER and none of "/:;|=,+*?<>@[]');
}

export function verifyOperatingSystem(spec: Spec, context: RuleContext): void {
  const name = spec.os?.name;
  if (name !== "linux" && name !== "windows") return;
  const when = `when os.name is "${name}"`;
  const forbidContext = ({ securityContext }: { securityContext?: object | null }, fields: string[]): void =>
    forbidFields(securityContext, context, fields, when, "securityContext.");
  const fields = name === "linux" ? ["windowsOptions"] : LINUX_ONLY;
  forbidContext(spec, fields);
  eachContainer(spec, context, (container) => forbidContext(container, fields));
  if (name === "linux") return;

  // A field that a feature gate drops is not refused.
  if (context.enabled(SELinuxChangePolicy)) forbidContext(spec, ["seLinuxChangePolicy"]);
  if (context.enabled(SupplementalGroupsPolicy)) forbidContext(spec, ["supplementalGroupsPolicy"]);
  if (context.enabled(UserNamespacesSupport) && spec.hostUsers != null) context.forbidden("hostUsers", when);
  if (context.enabled(PodLevelResources) && context.release >= 34 && spec.resources)
    context.forbidden("resources", when);
  if (spec.shareProcessNamespace != null) context.forbidden("shareProcessNamespace", when);
  if (spec.hostPID) context.forbidden("hostPID", when);
  if (spec.hostIPC) context.forbidden("hostIPC", when);
  if (spec.securityContext?.sysctls?.length) forbidContext(spec, ["sysctls"]);
}

/** Either all of a pod's containers are Windows HostProcess containers, or none is. */
export function verifyHostProcesses(spec: Spec, context: RuleContext): void {
  const ofPod = spec.securityContext?.windowsOptions?.hostProcess;
  let wanted = ofPod;
  if (wanted == null) {
    eachContainer(spec, context, ({ securityContext }) => {
      wanted ||= securityContext?.windowsOptions?.hostProcess;
    });
  }
  eachContainer(spec, context, ({ securityContext }) => {
    const own = securityContext?.windowsOptions?.hostProcess ?? ofPod ?? false;
    if (own !== !!wanted) context.invalid(HOST_PROCESS, own, `be ${wanted}, as in the rest of the pod`);
  });
  if (wanted && !spec.hostNetwork) context.invalid("hostNetwork", false, "be true in a pod of host processes");
}
