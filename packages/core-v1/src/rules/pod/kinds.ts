// What only a Pod or a ReplicationController demands.
import { isDnsLabel, isDnsSubdomain, isStored } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IPod, IReplicationController, IReplicationControllerSpec } from "../../../generated/types.js";
import { MIRROR_ANNOTATION, verifyPodAnnotations } from "./annotations.js";
import { eachContainer, isPadded, type Spec } from "./parts.js";
import { verifyMergedSelectors } from "./placement.js";
import { verifyDefaultedResources } from "./pod-resources.js";
import { verifyHostPorts } from "./ports.js";
import { labelsMatchTemplate, warnOfHostName } from "./template.js";

/** An ephemeral volume's claim is named POD-VOLUME. */
function verifyClaimNames({ volumes }: Spec, report: Report, podName: string): void {
  let generated: Set<unknown> | undefined;
  volumes?.forEach(({ name, ephemeral }, index) => {
    if (!ephemeral || !name) return;
    const claim = `${podName}-${name}`;
    generated = (generated ?? new Set()).add(claim);
    if (claim.length > 253 && isDnsLabel(name) && isDnsSubdomain(podName))
      report.invalid(["volumes", index, "name"], name, "fit in 253 characters after the pod's name", "too-long");
  });
  if (!generated) return;
  volumes?.forEach(({ persistentVolumeClaim }, index) => {
    const claim = persistentVolumeClaim?.claimName;
    if (generated?.has(claim))
      report.invalid(
        ["volumes", index, "persistentVolumeClaim", "claimName"],
        claim,
        "not be an ephemeral volume's claim",
      );
  });
}

function verifySpecOfPod(spec: Spec, report: Report, { metadata }: Wire<IPod>): void {
  eachContainer(spec, report, ({ image }) => {
    if (image && isPadded(image)) report.invalid("image", image, "have no space around it");
  });
  if (spec.hostNetwork) verifyHostPorts(spec, report, true);
  if (spec.nodeName && spec.schedulingGates?.length) report.forbidden("nodeName", "while there are schedulingGates");
  if (spec.resourceClaims?.length && report.release >= 34 && metadata?.annotations?.[MIRROR_ANNOTATION] !== undefined)
    report.forbidden("resourceClaims", "in a mirror pod");
  if (metadata?.name) verifyClaimNames(spec, report, metadata.name);
  if (spec.resources) verifyDefaultedResources(spec, report);

  // A Pod that was read back from a cluster shows what happened at and after its creation.
  if (isStored(metadata)) return;
  if (spec.ephemeralContainers?.length) report.forbidden("ephemeralContainers", "on a new Pod; use kubectl debug");
  if (metadata?.labels && (spec.affinity || spec.topologySpreadConstraints))
    verifyMergedSelectors(spec, report, metadata.labels);
}

export function checkPod(pod: Wire<IPod>, report: Report): void {
  warnOfHostName(pod, report);
  verifyPodAnnotations(pod, report, true);
  if (pod.spec) report.within("spec", pod.spec, (spec) => verifySpecOfPod(spec, report, pod));
}

export function checkReplicationController(controller: Wire<IReplicationController>, report: Report): void {
  warnOfHostName(controller, report);
}

export function checkReplicationControllerSpec(spec: Wire<IReplicationControllerSpec>, report: Report): void {
  labelsMatchTemplate(spec, report);
}
