// The controller checks a Rollout's template with Kubernetes' own code, but with none of the options by which newer
// releases loosen it. Each rule here runs from the release whose server stopped making the same demand.
import type { IContainer, IPodSpec } from "@kubekinds/core-v1";
import type { Path, Report, Wire } from "@kubekinds/runtime/internal";

const UNLIKE_KUBERNETES = "for Argo, which is stricter than Kubernetes";

function refuseVariableName(name: string, report: Report, path: Path): void {
  // Kubernetes itself refuses the rest.
  if (!/^[ -<>-~]+$/.test(name)) return;
  report.invalid(path, name, `be letters, digits, "-", "_" and ".", with no leading digit, ${UNLIKE_KUBERNETES}`);
}

function isPlainName(name: string): boolean {
  return /^(?!\.$|\.\.|\d)[-.\w]+$/.test(name);
}

function verifyContainer({ env, envFrom, lifecycle }: Wire<IContainer>, report: Report): void {
  env?.forEach(({ name }, index) => {
    if (name && !isPlainName(name)) refuseVariableName(name, report, ["env", index, "name"]);
  });
  envFrom?.forEach(({ prefix }, index) => {
    if (prefix && !isPlainName(prefix)) refuseVariableName(prefix, report, ["envFrom", index, "prefix"]);
  });
  if (!lifecycle || report.release < 33) return;
  for (const hook of ["postStart", "preStop"] as const) {
    if (lifecycle[hook]?.sleep?.seconds !== 0) continue;
    report.invalid(["lifecycle", hook, "sleep"], 0, `last at least a second ${UNLIKE_KUBERNETES}`, "range");
  }
}

export function verifyStrictPod(pod: Wire<IPodSpec>, report: Report): void {
  if (report.release < 32) return;
  for (const list of ["initContainers", "containers"] as const) {
    pod[list]?.forEach((container, index) => {
      if (container.env || container.envFrom || container.lifecycle)
        report.within([list, index], container, verifyContainer);
    });
  }
  if (report.release < 33) return;
  pod.dnsConfig?.searches?.forEach((domain, index) => {
    if (domain !== "." && !domain.includes("_")) return;
    report.invalid(["dnsConfig", "searches", index], domain, `be a domain with no "_" ${UNLIKE_KUBERNETES}`);
  });
}
