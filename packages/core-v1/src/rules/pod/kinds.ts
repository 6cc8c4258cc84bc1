// What only a Pod or a ReplicationController demands.
import { isStored } from "@kubekinds/apimachinery/internal";
import { ImageVolume, isDnsLabel, isDnsSubdomain, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPod } from "../../../generated/types.js";
import { MIRROR_ANNOTATION, verifyPodAnnotations } from "./annotations.js";
import { type AnyContainer, isPadded, type Spec } from "./parts.js";
import { verifyMergedSelectors } from "./placement.js";
import { verifyDefaultedResources } from "./pod-resources.js";
import { verifyHostPorts } from "./ports.js";
import { labelsMatchTemplate, warnOfHostName } from "./template.js";

/** An ephemeral volume's claim is named POD-VOLUME. */
function verifyClaimNames({ volumes }: Spec, context: RuleContext, podName: string): void {
  let generated: Set<unknown> | undefined;
  volumes?.forEach(({ name, ephemeral }, index) => {
    if (!ephemeral || !name) return;
    const claim = `${podName}-${name}`;
    generated = (generated ?? new Set()).add(claim);
    if (claim.length > 253 && isDnsLabel(name) && isDnsSubdomain(podName))
      context.invalid(["volumes", index, "name"], name, "fit in 253 characters after the pod's name", "too-long");
  });
  if (!generated) return;
  volumes?.forEach(({ persistentVolumeClaim }, index) => {
    const claim = persistentVolumeClaim?.claimName;
    if (generated?.has(claim))
      context.invalid(
        ["volumes", index, "persistentVolumeClaim", "claimName"],
        claim,
        "not be an ephemeral volume's claim",
      );
  });
}

/** A template may leave the reference out, for a controller to fill in. */
function verifyImageReferences({ volumes }: Spec, context: RuleContext): void {
  volumes?.forEach(({ image }, index) => {
    if (image && !image.reference && context.enabled(ImageVolume))
      context.required(["volumes", index, "image", "reference"], "in a Pod");
  });
}

function verifyImages(containers: AnyContainer[], context: RuleContext, list: string): void {
  for (let index = 0; index < containers.length; index++) {
    const image = containers[index]?.image;
    if (image && isPadded(image)) context.invalid([list, index, "image"], image, "have no space around it");
  }
}

function verifySpecOfPod(spec: Spec, context: RuleContext, { metadata }: Wire<IPod>): void {
  let hasSelectors = false;
  for (const key in spec) {
    const value = spec[key as keyof Spec];
    if (!value) continue;
    switch (key) {
      case "containers":
      case "initContainers":
        verifyImages(value as AnyContainer[], context, key);
        break;
      case "ephemeralContainers":
        verifyImages(value as AnyContainer[], context, key);
        // A Pod that was read back from a cluster shows what happened at and after its creation.
        if (spec[key]?.length && !isStored(metadata)) context.forbidden(key, "on a new Pod; use kubectl debug");
        break;
      case "volumes":
        verifyImageReferences(spec, context);
        if (metadata?.name) verifyClaimNames(spec, context, metadata.name);
        break;
      case "hostNetwork":
        verifyHostPorts(spec, context, true);
        break;
      case "schedulingGates":
        if (spec.nodeName && spec[key]?.length) context.forbidden("nodeName", "while there are schedulingGates");
        break;
      case "resourceClaims":
        if (spec[key]?.length && context.release >= 34 && metadata?.annotations?.[MIRROR_ANNOTATION] !== undefined)
          context.forbidden(key, "in a mirror pod");
        break;
      case "resources":
        verifyDefaultedResources(spec, context);
        break;
      case "affinity":
      case "topologySpreadConstraints":
        hasSelectors = true;
    }
  }
  if (hasSelectors && metadata?.labels && !isStored(metadata)) verifyMergedSelectors(spec, context, metadata.labels);
}

export function checkPod(pod: Wire<IPod>, context: RuleContext): void {
  warnOfHostName(pod, context);
  verifyPodAnnotations(pod, context, true);
  if (pod.spec) context.within("spec", pod.spec, (spec) => verifySpecOfPod(spec, context, pod));
}

export const checkReplicationController: typeof warnOfHostName = warnOfHostName;

export const checkReplicationControllerSpec: typeof labelsMatchTemplate = labelsMatchTemplate;
