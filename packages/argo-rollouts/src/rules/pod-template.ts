// The controller checks a Rollout's template with Kubernetes' own code (`ValidateRolloutSpec`). How it prepares the
// template for that code makes it refuse some pods that a cluster would run.
import type { IContainer, IPodSpec, IVolume } from "@kubekinds/core-v1";
import { verifyWithZeroOptions } from "@kubekinds/core-v1/internal";
import { eachIn, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

const IN_ROLLOUT = "in a Rollout, because Argo's own check of the template refuses it";

/**
 * Argo converts the template to Kubernetes' internal types through JSON, which loses the fields that have another name
 * there. These sources lose a required one.
 */
const UNCONVERTIBLE_SOURCES = ["azureDisk", "glusterfs", "rbd"] as const;

/** Argo leaves Kubernetes' global AllowPrivileged off, and host processes need it. */
function forbidHostProcess({ securityContext }: Wire<IContainer | IPodSpec>, context: RuleContext): void {
  if (securityContext?.windowsOptions?.hostProcess)
    context.forbidden("securityContext.windowsOptions.hostProcess", IN_ROLLOUT);
}

function verifyPrivileges(container: Wire<IContainer>, context: RuleContext): void {
  const { securityContext } = container;
  if (!securityContext) return;
  forbidHostProcess(container, context);
  // The conversion loses hostUsers, which this value needs.
  if (securityContext.procMount === "Unmasked")
    context.forbidden("securityContext.procMount", `to "Unmasked" ${IN_ROLLOUT}`);
  // `removeSecurityContextPrivileged` clears the flag that this value needs.
  container.volumeMounts?.forEach(({ mountPropagation }, index) => {
    if (mountPropagation === "Bidirectional" && securityContext.privileged)
      context.forbidden(["volumeMounts", index, "mountPropagation"], `to "Bidirectional" ${IN_ROLLOUT}`);
  });
}

function verifySource(volume: Wire<IVolume>, context: RuleContext): void {
  for (const source of UNCONVERTIBLE_SOURCES) if (volume[source]) context.forbidden(source, IN_ROLLOUT);
}

export function verifyRolloutPod(pod: Wire<IPodSpec>, context: RuleContext): void {
  verifyWithZeroOptions(pod, context, "Argo");
  for (const key in pod) {
    if (key === "containers" || key === "initContainers") eachIn(context, key, pod[key], verifyPrivileges);
    else if (key === "volumes") eachIn(context, key, pod[key], verifySource);
    else if (key === "securityContext") forbidHostProcess(pod, context);
  }
}
