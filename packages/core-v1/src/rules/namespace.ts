import { allowOnly, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { INamespace } from "../../generated/types.js";

/** The labels of Pod Security admission, which every cluster runs unless it is switched off. */
export function checkNamespace({ metadata }: Wire<INamespace>, report: Report): void {
  for (const [key, value] of Object.entries(metadata?.labels ?? {})) {
    if (!/^pod-security\.kubernetes\.io\/(enforce|audit|warn)(-version)?$/.test(key)) continue;
    const path = ["metadata", "labels", key];
    if (!key.endsWith("-version")) allowOnly(value, report, ["privileged", "baseline", "restricted"], path);
    else if (!/^(latest|v1\.(0|[1-9]\d*))$/.test(value)) report.invalid(path, value, 'be "latest" or such as "v1.34"');
  }
}
