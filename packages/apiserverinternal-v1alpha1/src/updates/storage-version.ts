import { qualifiedName } from "@kubekinds/apimachinery/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting, Stored } from "@kubekinds/runtime/internal/updates";
import type { IStorageVersion } from "../../generated/types.js";

/** ValidateStorageVersionUpdate is empty, so a finalizer needs no prefix, only the form that every kind demands. */
export function checkStorageVersionUpdate(
  { metadata }: Stored<IStorageVersion>,
  _previous: object,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.skip(/^metadata\.finalizers\.\d+$/);
  for (const [index, name] of (metadata?.finalizers ?? []).entries())
    qualifiedName(name, context, ["metadata", "finalizers", index]);
}
