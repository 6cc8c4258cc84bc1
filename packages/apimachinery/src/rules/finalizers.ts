import type { Format, Path, Report } from "@kubekinds/runtime/internal";
import { isQualifiedName, qualifiedName } from "./names.js";

function lacksPrefix(finalizer: string): boolean {
  return !/\/|^(kubernetes|orphan|foregroundDeletion)$/.test(finalizer) && isQualifiedName(finalizer);
}

/** Most built-in kinds keep the names without a prefix for Kubernetes' own finalizers. */
export function qualifiedFinalizer(finalizer: string, report: Report, path: Path = ""): void {
  if (lacksPrefix(finalizer)) report.invalid(path, finalizer, 'have a prefix, such as "example.com/"');
  else qualifiedName(finalizer, report, path);
}

export function customFinalizer(finalizer: string, report: Report, path: Path = ""): void {
  if (lacksPrefix(finalizer))
    report.warn("invalid", path, `found ${report.show(finalizer)}; give it a prefix, such as "example.com/"`);
  else qualifiedName(finalizer, report, path);
}

export function verifyFinalizers(finalizers: string[], report: Report, format: Format): void {
  for (const [index, finalizer] of finalizers.entries()) format(finalizer, report, ["finalizers", index]);
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion"))
    report.error("invalid", "finalizers", 'has both "orphan" and "foregroundDeletion"; keep one of them');
}
