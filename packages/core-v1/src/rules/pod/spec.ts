// What holds between the parts of a PodSpec, in a Pod and in a template alike.

import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { duplicate, exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ILocalObjectReference, IPodResourceClaim, IVolume } from "../../../generated/types.js";
import { ContainerSurvey } from "./container-survey.js";
import { verifyDnsPolicy, verifyHostnameOverride } from "./dns.js";
import { indexVolumes } from "./mounts.js";
import { verifyHostProcesses, verifyOperatingSystem } from "./operating-system.js";
import { type AnyContainer, dangling, eachContainer, mayRepeatName, type Spec, warnOfRepeat } from "./parts.js";
import { verifyPodResources } from "./pod-resources.js";
import { verifyHostPorts, warnOfRepeatedPorts } from "./ports.js";
import { verifySysctlNamespaces, verifyUserNamespace } from "./security.js";

export function checkPodResourceClaim(claim: Wire<IPodResourceClaim>, context: RuleContext): void {
  exactlyOne(claim, context, ["resourceClaimName", "resourceClaimTemplateName"]);
}

export function warnOfUselessPullSecrets(secrets: Wire<ILocalObjectReference>[], context: RuleContext): void {
  if (secrets.length === 1 && secrets[0]?.name) return;
  const seen = new Set<string>();
  secrets.forEach(({ name }, index) => {
    if (!name) context.warn("required", [index, "name"], "is empty, so the entry has no effect");
    else if (seen.has(name)) warnOfRepeat(name, context, [index, "name"], "so remove one");
    else seen.add(name);
  });
}

function verifyContainerNames(spec: Spec, context: RuleContext): void {
  const listByName = new Map<unknown, string>();
  eachContainer(spec, context, ({ name, targetContainerName: target }, list) => {
    if (listByName.has(name)) duplicate(name, context, "name");
    else listByName.set(name, list);
    // The ephemeral containers come last.
    if (target && list === "ephemeralContainers" && (listByName.get(target) ?? list) === list)
      dangling(target, context, "targetContainerName", "containers or initContainers");
  });
}

/** The checks that only a pod which sets `field` needs. */
function verifyField(spec: Spec, context: RuleContext, field: string): void {
  switch (field) {
    case "resources":
      verifyPodResources(spec, context);
      break;
    case "os":
      verifyOperatingSystem(spec, context);
      break;
    case "hostUsers":
      if (spec.hostUsers === false) verifyUserNamespace(spec, context);
      break;
    case "shareProcessNamespace":
      if (spec.shareProcessNamespace && spec.hostPID) context.forbidden(field, "when hostPID is true");
      break;
    case "dnsPolicy":
      verifyDnsPolicy(spec, context);
      break;
    case "hostnameOverride":
      verifyHostnameOverride(spec, context);
      break;
    case "serviceAccount":
      // The deprecated serviceAccount is read only where serviceAccountName is unset.
      if (spec.serviceAccount && !spec.serviceAccountName) dnsSubdomain(spec.serviceAccount, context, field);
  }
}

export function checkPodSpec(spec: Spec, context: RuleContext): void {
  const survey = new ContainerSurvey(spec, context);
  let containers: AnyContainer[] | undefined;
  let initContainers: AnyContainer[] | undefined;
  let ephemeralContainers: AnyContainer[] | undefined;
  for (const key in spec) {
    const value = spec[key as keyof Spec];
    if (value == null) continue;
    if (key === "containers") containers = value as AnyContainer[];
    else if (key === "initContainers") initContainers = value as AnyContainer[];
    else if (key === "ephemeralContainers") ephemeralContainers = value as AnyContainer[];
    else if (key === "volumes") survey.volumes = indexVolumes(value as Wire<IVolume>[], context);
    else if (key === "securityContext") {
      verifySysctlNamespaces(spec, context);
      survey.hasWindowsOptions = !!spec.securityContext?.windowsOptions;
    } else verifyField(spec, context, key);
  }
  if (containers) survey.visit(containers, "containers");
  if (initContainers) survey.visit(initContainers, "initContainers");
  if (ephemeralContainers) survey.visit(ephemeralContainers, "ephemeralContainers");
  if (ephemeralContainers || mayRepeatName(containers ?? [], initContainers)) verifyContainerNames(spec, context);
  if (survey.mayRepeatPort) warnOfRepeatedPorts(spec, context);
  if (survey.hasHostPort) verifyHostPorts(spec, context);
  if (survey.hasWindowsOptions) verifyHostProcesses(spec, context);
}
