import { dictatedName } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IAPIService, IAPIServiceSpec } from "../../generated/types.js";

export function checkAPIService({ metadata, spec }: Wire<IAPIService>, report: Report): void {
  if (spec?.version) dictatedName(metadata, report, `${spec.version}.${spec.group ?? ""}`, "the version and the group");
}

export function checkAPIServiceSpec(spec: Wire<IAPIServiceSpec>, report: Report): void {
  if (!spec.group && spec.version && spec.version !== "v1") report.required("group", 'unless version is "v1"');
  if (spec.service) {
    if (spec.insecureSkipTLSVerify && spec.caBundle) {
      report.forbidden("insecureSkipTLSVerify", "together with caBundle; keep one of them");
    }
    return;
  }
  for (const field of ["caBundle", "insecureSkipTLSVerify"] as const) {
    if (spec[field]) report.forbidden(field, "without a service");
  }
}
