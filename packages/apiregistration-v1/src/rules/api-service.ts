import { dictatedName } from "@kubekinds/apimachinery/internal";
import { conflict, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IAPIService, IAPIServiceSpec } from "../../generated/types.js";

export function checkAPIService({ metadata, spec }: Wire<IAPIService>, context: RuleContext): void {
  if (spec?.version)
    dictatedName(metadata, context, `${spec.version}.${spec.group ?? ""}`, "the version and the group");
}

export function checkAPIServiceSpec(spec: Wire<IAPIServiceSpec>, context: RuleContext): void {
  if (!spec.group && spec.version && spec.version !== "v1") context.required("group", 'unless version is "v1"');
  if (spec.service) {
    if (spec.insecureSkipTLSVerify && spec.caBundle) {
      conflict(context, "insecureSkipTLSVerify", "caBundle");
    }
    return;
  }
  for (const field of ["caBundle", "insecureSkipTLSVerify"] as const) {
    if (spec[field]) context.forbidden(field, "without a service");
  }
}
