// References to a pod's own fields and resources, from an environment variable or a volume.
import {
  allowOnly,
  compareQuantities,
  isQualifiedName,
  quantitySign,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IObjectFieldSelector, IResourceFieldSelector } from "../../../generated/types.js";

const ENV_FIELDS = [
  "metadata.name",
  "metadata.namespace",
  "metadata.uid",
  "spec.nodeName",
  "spec.serviceAccountName",
  "status.hostIP",
  "status.hostIPs",
  "status.podIP",
  "status.podIPs",
];

/** A fieldRef may name one of the `allowed` fields, or a single label or annotation. */
export function podFieldPath(
  { apiVersion, fieldPath }: Wire<IObjectFieldSelector>,
  context: RuleContext,
  allowed: readonly string[],
): void {
  if (apiVersion) allowOnly(apiVersion, context, ["v1"], "apiVersion");
  // spec.host is the old name of spec.nodeName.
  if (!fieldPath || allowed.includes(fieldPath === "spec.host" ? "spec.nodeName" : fieldPath)) return;
  const [, map, key] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(fieldPath) ?? [];
  if (key === undefined)
    allowOnly(fieldPath, context, [...allowed, "metadata.labels['KEY']", "metadata.annotations['KEY']"], "fieldPath");
  else if (!isQualifiedName(map === "labels" ? key : key.toLowerCase()))
    context.invalid("fieldPath", fieldPath, `have a key that ${map} can have, such as example.com/name`);
}

export function envFieldPath(selector: Wire<IObjectFieldSelector>, context: RuleContext): void {
  podFieldPath(selector, context, ENV_FIELDS);
}

/** `validateContainerResourceDivisor` compares canonical texts, so 1024 is not 1Ki and 1e3 is not 1k. */
function notationOf(quantity: unknown): string {
  return /i$|e(?=[-+\d])/i.exec(String(quantity))?.[0] ?? "";
}

export function checkResourceFieldSelector(
  { resource, divisor }: Wire<IResourceFieldSelector>,
  context: RuleContext,
): void {
  if (!resource) return;
  if (!/^(limits|requests)\.((cpu|memory|ephemeral-storage)$|hugepages-)/.test(resource)) {
    const expected = 'be "limits." or "requests." and then cpu, memory, ephemeral-storage or hugepages-SIZE';
    context.invalid("resource", resource, expected, "enum");
  } else if (divisor != null && quantitySign(divisor) !== 0 && compareQuantities(divisor, 1) !== 0) {
    const units = /^\w+\.cpu/.test(resource) ? ["1m"] : "1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei".split(" ");
    if (!units.some((unit) => notationOf(unit) === notationOf(divisor) && compareQuantities(unit, divisor) === 0))
      context.invalid("divisor", divisor, `be one of 1, ${units.join(", ")} for this resource`);
  }
}
