// The feature gates that do more to a pod than drop one field, after dropDisabledFields in pkg/api/pod.
import { ContainerRestartRules, ContainerStopSignals, ImageVolume } from "@kubekinds/runtime/internal";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IPodSpec, ISecurityContext } from "../../generated/types.js";

export function dropGatedParts(spec: Stored<IPodSpec>, context: Context): void {
  const { containers = [], initContainers = [], ephemeralContainers = [], volumes = [] } = spec;
  const imageVolumes = context.enabled(ImageVolume) ? [] : volumes.filter(({ image }) => image);
  const droppedNames = new Set(imageVolumes.map(({ name }) => name));
  if (droppedNames.size > 0) spec.volumes = volumes.filter(({ image }) => !image);
  // Before 1.34, the restart policies that the gate is for are refused instead.
  const dropsRestartPolicy = context.release >= 34 && !context.enabled(ContainerRestartRules);
  const sidecars = new Set(initContainers.filter(({ restartPolicy }) => restartPolicy === "Always"));

  for (const container of [...containers, ...initContainers, ...ephemeralContainers]) {
    const { lifecycle = {}, volumeMounts } = container;
    container.volumeMounts = volumeMounts?.filter(({ name }) => !droppedNames.has(name));
    if (dropsRestartPolicy && !sidecars.has(container)) delete container.restartPolicy;
    if (Object.keys(lifecycle).join() === "stopSignal" && !context.enabled(ContainerStopSignals))
      delete container.lifecycle;
  }
}

/** Its gate resets procMount instead of dropping it. */
export function defaultSecurityContext(
  security: Stored<ISecurityContext>,
  _: Context,
  gated: Stored<ISecurityContext>,
): void {
  if (gated.procMount !== undefined) security.procMount = "Default";
}
