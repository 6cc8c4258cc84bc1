import type { IContainer, IEnvVar, IPodSpec } from "@kubekinds/core-v1";
import { conflict, isImageReference, needsOneOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IExecNewPodHook, ILifecycleHook, ITagImageHook } from "../../generated/types.js";

export function verifyVariableNames(variables: Wire<IEnvVar>[], context: RuleContext): void {
  for (const [index, { name }] of variables.entries()) {
    if (!name) context.required([index, "name"]);
    else if (!/^[a-z_]\w*$/i.test(name)) {
      context.invalid([index, "name"], name, 'be letters, digits and "_", not starting with a digit');
    }
  }
}

export function checkExecNewPodHook({ env, volumes }: Wire<IExecNewPodHook>, context: RuleContext): void {
  if (env) context.within("env", env, verifyVariableNames);
  for (const [index, name] of (volumes ?? []).entries()) if (!name) context.required(["volumes", index]);
}

export function checkTagImageHook({ to }: Wire<ITagImageHook>, context: RuleContext): void {
  if (!to) return;
  if (to.kind !== "ImageStreamTag") context.invalid("to.kind", to.kind ?? "", 'be "ImageStreamTag"', "enum");
  if (!to.name) context.required("to.name");
}

export function checkLifecycleHook({ execNewPod, tagImages }: Wire<ILifecycleHook>, context: RuleContext): void {
  if (execNewPod && tagImages?.length) conflict(context, "tagImages", "execNewPod");
  if (!execNewPod && !tagImages?.length) needsOneOf(context, ["execNewPod", "tagImages"]);
}

/** What a hook needs of the template's containers. */
export function verifyHookContainers(hook: Wire<ILifecycleHook>, context: RuleContext, pod: Wire<IPodSpec>): void {
  const containers = pod.containers ?? [];
  const onlyName = containers.length === 1 ? containers[0]?.name : undefined;
  const unlessAlone = "unless the template has exactly one container";
  if (hook.execNewPod) {
    if (!hook.execNewPod.containerName && !onlyName) context.required("execNewPod.containerName", unlessAlone);
    return;
  }
  const byName = new Map<unknown, Wire<IContainer>>();
  for (const container of [...(pod.initContainers ?? []), ...containers]) byName.set(container.name, container);
  for (const [index, { containerName }] of (hook.tagImages ?? []).entries()) {
    const path = ["tagImages", index, "containerName"];
    const name = containerName || onlyName;
    const container = byName.get(name);
    if (!name) context.required(path, unlessAlone);
    else if (!container) context.invalid(path, name, "name a container of the template");
    else if (!isImageReference(container.image ?? "")) {
      context.invalid(path, name, "name a container whose image is a valid reference, even if a trigger replaces it");
    }
  }
}
