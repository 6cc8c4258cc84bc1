import { allowOnly, type Exemption, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { INamespace } from "../../generated/types.js";

const NAME_LABEL = "kubernetes.io/metadata.name";

/** The labels of Pod Security admission, which every cluster runs unless it is switched off. */
function verifySecurityLabel(key: string, value: string, context: RuleContext): void {
  if (!/^pod-security\.kubernetes\.io\/(enforce|audit|warn)(-version)?$/.test(key)) return;
  const path = ["metadata", "labels", key];
  if (!key.endsWith("-version")) allowOnly(value, context, ["privileged", "baseline", "restricted"], path);
  else if (!/^(latest|v1\.(0|[1-9]\d*))$/.test(value)) context.invalid(path, value, 'be "latest" or such as "v1.34"');
}

export function checkNamespace({ metadata }: Wire<INamespace>, context: RuleContext): void {
  const labels = metadata?.labels;
  for (const key in labels) verifySecurityLabel(key, labels[key] as string, context);
}

/** `SetDefaults_Namespace` writes the name over this label. */
export function exemptNamespace({ metadata }: Wire<INamespace>): Exemption[] {
  return metadata?.name ? [{ path: ["metadata", "labels", NAME_LABEL] }] : [];
}
