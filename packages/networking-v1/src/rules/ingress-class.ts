import { dnsLabel, isDnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IIngressClassParametersReference } from "../../generated/types.js";

export function controllerName(name: string, report: Report): void {
  const domain = /^([^/]*)\/[-\w/.~%!$&'()*+,;=:]+$/.exec(name)?.[1];
  if (!domain || !isDnsSubdomain(domain))
    report.invalid("", name, 'be a lower-case domain and a path, such as "example.com/ingress-controller"');
}

export function checkIngressClassParametersReference(
  { scope, namespace }: Wire<IIngressClassParametersReference>,
  report: Report,
): void {
  if (scope === "Namespace") {
    if (namespace) dnsLabel(namespace, report, "namespace");
    else report.required("namespace", "when scope is Namespace");
  } else if (namespace != null && (scope ?? "Cluster") === "Cluster")
    report.forbidden("namespace", "unless scope is Namespace");
}
