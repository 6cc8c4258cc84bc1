import type { IObjectMeta } from "@kubekinds/apimachinery";
import { annotationOf, annotationPath } from "@kubekinds/core-v1/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";

/**
 * Some fields of the workloads' beta APIs became annotations, which the server's conversion still parses as numbers.
 */
export function integerAnnotation(
  workload: { metadata?: Wire<IObjectMeta> | null },
  context: RuleContext,
  key: string,
  isRevision: boolean,
): void {
  const text = annotationOf(workload, key);
  if (text === undefined || (isRevision && text === "")) return;
  const digits = /^[-+]?0*(\d{1,19})$/.exec(text)?.[1];
  const value = digits && BigInt(text.startsWith("-") ? `-${digits}` : digits);
  if (typeof value !== "bigint" || BigInt.asIntN(64, value) !== value || (isRevision && value < 0))
    context.invalid(annotationPath(key), text, isRevision ? "be a revision's number" : "be a 64-bit integer");
}
