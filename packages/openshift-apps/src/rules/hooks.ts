import type { IContainer, IEnvVar, IPodSpec } from "@kubekinds/core-v1";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IExecNewPodHook, ILifecycleHook, ITagImageHook } from "../../generated/types.js";

export function verifyVariableNames(variables: Wire<IEnvVar>[], report: Report): void {
  for (const [index, { name }] of variables.entries()) {
    if (!name) report.required([index, "name"]);
    else if (!/^[a-z_]\w*$/i.test(name)) {
      report.invalid([index, "name"], name, 'be letters, digits and "_", not starting with a digit');
    }
  }
}

export function checkExecNewPodHook({ env, volumes }: Wire<IExecNewPodHook>, report: Report): void {
  if (env) report.within("env", env, verifyVariableNames);
  for (const [index, name] of (volumes ?? []).entries()) if (!name) report.required(["volumes", index]);
}

export function checkTagImageHook({ to }: Wire<ITagImageHook>, report: Report): void {
  if (!to) return;
  if (to.kind !== "ImageStreamTag") report.invalid("to.kind", to.kind ?? "", 'be "ImageStreamTag"', "enum");
  if (!to.name) report.required("to.name");
}

export function checkLifecycleHook({ execNewPod, tagImages }: Wire<ILifecycleHook>, report: Report): void {
  if (execNewPod && tagImages?.length) report.forbidden("tagImages", "together with execNewPod; keep one of them");
  if (!execNewPod && !tagImages?.length) report.error("required", "", "needs one of execNewPod, tagImages");
}

/** What a hook needs of the template's containers. */
export function verifyHookContainers(hook: Wire<ILifecycleHook>, report: Report, pod: Wire<IPodSpec>): void {
  const containers = pod.containers ?? [];
  const onlyName = containers.length === 1 ? containers[0]?.name : undefined;
  const unlessAlone = "unless the template has exactly one container";
  if (hook.execNewPod) {
    if (!hook.execNewPod.containerName && !onlyName) report.required("execNewPod.containerName", unlessAlone);
    return;
  }
  const byName = new Map<unknown, Wire<IContainer>>();
  for (const container of [...(pod.initContainers ?? []), ...containers]) byName.set(container.name, container);
  for (const [index, { containerName }] of (hook.tagImages ?? []).entries()) {
    const path = ["tagImages", index, "containerName"];
    const name = containerName || onlyName;
    const container = byName.get(name);
    if (!name) report.required(path, unlessAlone);
    else if (!container) report.invalid(path, name, "name a container of the template");
    else if (!/^[\w[][\w.:/@+[\]-]*$/.test(container.image ?? "")) {
      report.invalid(path, name, "name a container whose image is a valid reference, even if a trigger replaces it");
    }
  }
}
