import { dnsLabel } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import { IngressClassParametersReference_scope } from "../../generated/defaults.js";
import type { IIngressClassParametersReference } from "../../generated/types.js";

export function checkIngressClassParametersReference(
  { scope, namespace }: Wire<IIngressClassParametersReference>,
  context: RuleContext,
): void {
  if (scope === "Namespace") {
    if (namespace) dnsLabel(namespace, context, "namespace");
    else context.required("namespace", "when scope is Namespace");
  } else if (namespace != null && (scope ?? IngressClassParametersReference_scope) === "Cluster")
    context.forbidden("namespace", "unless scope is Namespace");
}
