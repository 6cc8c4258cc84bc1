// What only a Pod or a ReplicationController demands.
import { isDnsLabel, isDnsSubdomain, isStored } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IPod, IReplicationController, IReplicationControllerSpec } from "../../../generated/types.js";
import { MIRROR_ANNOTATION, verifyPodAnnotations } from "./annotations.js";
import { type AnyContainer, isPadded, type Spec } from "./parts.js";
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

function verifyImages(containers: AnyContainer[], report: Report, list: string): void {
  for (let index = 0; index < containers.length; index++) {
    const image = containers[index]?.image;
    if (image && isPadded(image)) report.invalid([list, index, "image"], image, "have no space around it");
  }
}

function verifySpecOfPod(spec: Spec, report: Report, { metadata }: Wire<IPod>): void {
  let hasSelectors = false;
  for (const key in spec) {
    const value = spec[key as keyof Spec];
    if (!value) continue;
    switch (key) {
      case "containers":
      case "initContainers":
        verifyImages(value as AnyContainer[], report, key);
        break;
      case "ephemeralContainers":
        verifyImages(value as AnyContainer[], report, key);
        // A Pod that was read back from a cluster shows what happened at and after its creation.
        if (spec[key]?.length && !isStored(metadata)) report.forbidden(key, "on a new Pod; use kubectl debug");
        break;
      case "volumes":
        if (metadata?.name) verifyClaimNames(spec, report, metadata.name);
        break;
      case "hostNetwork":
        verifyHostPorts(spec, report, true);
        break;
      case "schedulingGates":
        if (spec.nodeName && spec[key]?.length) report.forbidden("nodeName", "while there are schedulingGates");
        break;
      case "resourceClaims":
        if (spec[key]?.length && report.release >= 34 && metadata?.annotations?.[MIRROR_ANNOTATION] !== undefined)
          report.forbidden(key, "in a mirror pod");
        break;
      case "resources":
        verifyDefaultedResources(spec, report);
        break;
      case "affinity":
      case "topologySpreadConstraints":
        hasSelectors = true;
    }
  }
  if (hasSelectors && metadata?.labels && !isStored(metadata)) verifyMergedSelectors(spec, report, metadata.labels);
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
