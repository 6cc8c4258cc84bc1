import { dnsLabel } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IIngressClassParametersReference } from "../../generated/types.js";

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
