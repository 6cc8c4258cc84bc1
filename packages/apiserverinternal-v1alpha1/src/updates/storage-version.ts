import type { RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting } from "@kubekinds/runtime/internal/updates";

/** ValidateStorageVersionUpdate is empty, so a finalizer needs no prefix, only the form that every kind demands. */
export function checkStorageVersionUpdate(
  _next: object,
  _previous: object,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.skip({ rule: "prefixed", within: "metadata.finalizers" });
}
