// The controller checks a Rollout's template with Kubernetes' own code, but with none of the options by which newer
// releases loosen it. Each rule here runs from the release whose server stopped making the same demand.
import type { IContainer, IPodSpec } from "@kubekinds/core-v1";
import type { Path, RuleContext, Wire } from "@kubekinds/runtime/internal";

const UNLIKE_KUBERNETES = "for Argo, which is stricter than Kubernetes";

function refuseVariableName(name: string, context: RuleContext, path: Path): void {
  // Kubernetes itself refuses the rest.
  if (!/^[ -<>-~]+$/.test(name)) return;
  context.invalid(path, name, `be letters, digits, "-", "_" and ".", with no leading digit, ${UNLIKE_KUBERNETES}`);
}

function isPlainName(name: string): boolean {
  return /^(?!\.$|\.\.|\d)[-.\w]+$/.test(name);
}

function verifyContainer({ env, envFrom, lifecycle }: Wire<IContainer>, context: RuleContext): void {
  env?.forEach(({ name }, index) => {
    if (name && !isPlainName(name)) refuseVariableName(name, context, ["env", index, "name"]);
  });
  envFrom?.forEach(({ prefix }, index) => {
    if (prefix && !isPlainName(prefix)) refuseVariableName(prefix, context, ["envFrom", index, "prefix"]);
  });
  if (!lifecycle || context.release < 33) return;
  for (const hook of ["postStart", "preStop"] as const) {
    if (lifecycle[hook]?.sleep?.seconds !== 0) continue;
    context.invalid(["lifecycle", hook, "sleep"], 0, `last at least a second ${UNLIKE_KUBERNETES}`, "range");
  }
}

export function verifyStrictPod(pod: Wire<IPodSpec>, context: RuleContext): void {
  if (context.release < 32) return;
  for (const list of ["initContainers", "containers"] as const) {
    pod[list]?.forEach((container, index) => {
      if (container.env || container.envFrom || container.lifecycle)
        context.within([list, index], container, verifyContainer);
    });
  }
  if (context.release < 33) return;
  pod.dnsConfig?.searches?.forEach((domain, index) => {
    if (domain !== "." && !domain.includes("_")) return;
    context.invalid(["dnsConfig", "searches", index], domain, `be a domain with no "_" ${UNLIKE_KUBERNETES}`);
  });
}
