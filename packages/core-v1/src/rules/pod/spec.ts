// What holds between the parts of a PodSpec, in a Pod and in a template alike.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { duplicate, exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { ILocalObjectReference, IPodResourceClaim } from "../../../generated/types.js";
import { verifyContainerSort } from "./containers.js";
import { verifyDns } from "./dns.js";
import { excuseImageMounts, indexVolumes, verifyVolumeUse } from "./mounts.js";
import { verifyHostProcesses, verifyOperatingSystem } from "./operating-system.js";
import { type AnyContainer, dangling, eachContainer, mayRepeatName, type Spec, warnOfRepeat } from "./parts.js";
import { verifyPodResources } from "./pod-resources.js";
import { verifyHostPorts, warnOfRepeatedPorts } from "./ports.js";
import { verifySleeps } from "./probes.js";
import { verifyContainerUsers, verifyHostNamespaces } from "./security.js";

const DEFAULT_GRACE = 30;

export function checkPodResourceClaim(claim: Wire<IPodResourceClaim>, report: Report): void {
  exactlyOne(claim, report, ["resourceClaimName", "resourceClaimTemplateName"]);
}

export function warnOfUselessPullSecrets(secrets: Wire<ILocalObjectReference>[], report: Report): void {
  if (secrets.length === 1 && secrets[0]?.name) return;
  const seen = new Set<string>();
  secrets.forEach(({ name }, index) => {
    if (!name) report.warn("required", [index, "name"], "is empty, so the entry has no effect");
    else if (seen.has(name)) warnOfRepeat(name, report, [index, "name"], "so remove one");
    else seen.add(name);
  });
}

function verifyContainerNames(spec: Spec, report: Report): void {
  const listByName = new Map<unknown, string>();
  eachContainer(spec, report, ({ name, targetContainerName: target }, list) => {
    if (listByName.has(name)) duplicate(name, report, "name");
    else listByName.set(name, list);
    // The ephemeral containers come last.
    if (target && list === "ephemeralContainers" && (listByName.get(target) ?? list) === list)
      dangling(target, report, "targetContainerName", "containers or initContainers");
  });
}

function verifyClaimUse({ resources }: AnyContainer, report: Report, claims: Set<unknown> | undefined): void {
  resources?.claims?.forEach(({ name }, index) => {
    if (!claims?.has(name)) dangling(name, report, ["resources", "claims", index, "name"], "the pod's resourceClaims");
  });
}

export function checkPodSpec(spec: Spec, report: Report): void {
  const volumes = indexVolumes(spec, report);
  const grace = spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE;
  const claims = spec.resourceClaims ? new Set(spec.resourceClaims.map(({ name }) => name)) : undefined;
  // One pass finds out which of the checks across containers are needed, and most pods need none.
  let ports = 0;
  let hasHostPort = false;
  let hasWindowsOptions = !!spec.securityContext?.windowsOptions;
  eachContainer(spec, report, (container, list) => {
    verifyContainerSort(container, report, list, spec);
    verifyVolumeUse(container, report, volumes);
    verifyContainerUsers(container, report, spec);
    if (container.lifecycle) verifySleeps(container, report, grace < 0 ? 1 : grace);
    if (container.resources?.claims && report.release >= 34) verifyClaimUse(container, report, claims);
    if (container.ports) {
      ports += container.ports.length;
      for (const port of container.ports) hasHostPort ||= !!port.hostPort;
    }
    hasWindowsOptions ||= !!container.securityContext?.windowsOptions;
  });
  if (spec.ephemeralContainers || mayRepeatName(spec.containers ?? [], spec.initContainers))
    verifyContainerNames(spec, report);
  if (ports > 1) warnOfRepeatedPorts(spec, report);
  if (hasHostPort) verifyHostPorts(spec, report);
  if (hasWindowsOptions) verifyHostProcesses(spec, report);
  if (spec.resources) verifyPodResources(spec, report);
  if (spec.os) verifyOperatingSystem(spec, report);
  verifyHostNamespaces(spec, report);
  verifyDns(spec, report);
  // The older field counts only where the newer one is unset.
  if (spec.serviceAccount && !spec.serviceAccountName) dnsSubdomain(spec.serviceAccount, report, "serviceAccount");
  if (report.issues.length > 0 && report.release < 35 && !report.custom) excuseImageMounts(spec, report);
}
