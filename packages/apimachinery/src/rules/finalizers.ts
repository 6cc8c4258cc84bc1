import { type Format, isQualifiedName, type Path, type RuleContext } from "@kubekinds/runtime/internal";
import { qualifiedName } from "./names.js";

function lacksPrefix(finalizer: string): boolean {
  return !/\/|^(kubernetes|orphan|foregroundDeletion)$/.test(finalizer) && isQualifiedName(finalizer);
}

/** In most built-in kinds, only Kubernetes' own finalizers may lack a prefix (`validateKubeFinalizerName`). */
export function qualifiedFinalizer(finalizer: string, context: RuleContext, path: Path = ""): void {
  if (lacksPrefix(finalizer))
    context.rule("prefixed").invalid(path, finalizer, 'have a prefix, such as "example.com/"');
  else qualifiedName(finalizer, context, path);
}

/** In a custom resource, a missing prefix is only a warning. */
export function customFinalizer(finalizer: string, context: RuleContext, path: Path = ""): void {
  if (lacksPrefix(finalizer))
    context.warn("invalid", path, `${context.found(finalizer)}; give it a prefix, such as "example.com/"`);
  else qualifiedName(finalizer, context, path);
}

export function verifyFinalizers(finalizers: string[], context: RuleContext, format: Format): void {
  for (const [index, finalizer] of finalizers.entries()) format(finalizer, context, ["finalizers", index]);
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion"))
    context.error("invalid", "finalizers", 'has both "orphan" and "foregroundDeletion"; keep one of them');
}
