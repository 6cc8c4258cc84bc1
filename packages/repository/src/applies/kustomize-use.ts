import type { Finding, Request } from "@kubekinds/cluster/internal";
import { formatField } from "@kubekinds/runtime/internal";

/** What the kustomizations that name a file do with it. */
export interface KustomizeUse {
  /** With a `target`, the patch's own kind and name are not used. */
  patch?: "named" | "targeted";
  /** Its objects are put into a namespace. */
  setsNamespace?: boolean;
  /** Its objects are given labels, in their selectors and pod templates too. */
  setsLabels?: boolean;
}

const SUBJECT_NAMESPACE = /^subjects\[\d+\]\.namespace$/;
const SELECTOR_OR_LABELS = /^spec\.(?:selector|template\.metadata)\b/;

/** Whether the issue is about something that kustomize fills in. */
export function isSettledByKustomize({ code, path }: Finding, _request: Request, use: KustomizeUse): boolean {
  const field = formatField(path);
  if (use.setsNamespace && code === "required" && SUBJECT_NAMESPACE.test(field)) return true;
  return (
    use.setsLabels === true &&
    (code === "required" || code === "invalid") &&
    SELECTOR_OR_LABELS.test(field) &&
    !/labels[.[]/i.test(field)
  );
}
