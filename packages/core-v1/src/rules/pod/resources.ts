// Requests, limits and claims.
import { integerQuantity, nonNegativeQuantity } from "@kubekinds/apimachinery/internal";
import {
  below,
  compareQuantities,
  duplicate,
  isQuantity,
  isWholeQuantity,
  ownValue,
  type Path,
  type QuantityValue,
  quantitySign,
  quantityUnits,
  RESOURCE_DECIMALS,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IResourceClaim, IResourceRequirements } from "../../../generated/types.js";
import { containerResourceName, isContainerResource, isForeignResource, isHugePages } from "./resource-names.js";

export type Resources = Wire<IResourceRequirements>;
export type Amounts = Record<string, QuantityValue>;

const PLAIN_CPU = /^[\d.]+m?$/;
const PLAIN_BYTES = /^\d+([kMGTPE]|[KMGTPE]i)?$/;

function verifyPages(name: string, quantity: QuantityValue, context: RuleContext): void {
  const size = name.slice("hugepages-".length);
  if (!isQuantity(size) || quantitySign(size) <= 0 || !isWholeQuantity(size))
    context.rule("wholePages").invalid("", name, 'end in a page size, as "hugepages-2Mi" does');
  else if (quantityUnits(quantity, 0) % quantityUnits(size, 0))
    context.rule("wholePages").invalid("", quantity, `be a multiple of ${size}`);
}

function verifyAmount(name: string, quantity: QuantityValue, context: RuleContext): void {
  nonNegativeQuantity(quantity, context);
  if (name === "cpu") return;
  if (name === "memory" || name === "ephemeral-storage") {
    if (!isWholeQuantity(quantity))
      context.warn("invalid", "", `${context.found(quantity)}, which is not a whole number of bytes`);
  } else if (!isContainerResource(name)) containerResourceName(name, context);
  else if (isHugePages(name)) verifyPages(name, quantity, context);
  else if (isForeignResource(name)) integerQuantity(quantity, context);
}

function verifyAmounts(amounts: Amounts, context: RuleContext, path: Path = ""): void {
  for (const name in amounts) {
    const quantity = amounts[name] as QuantityValue;
    const usual = name === "cpu" ? PLAIN_CPU : name === "memory" || name === "ephemeral-storage" ? PLAIN_BYTES : null;
    if (!usual?.test(quantity as string))
      context.within(below(path, name), quantity, () => verifyAmount(name, quantity, context));
  }
}

function verifyAgainstLimit(
  name: string,
  request: QuantityValue,
  limits: Amounts | undefined,
  context: RuleContext,
): void {
  const limit = ownValue(limits, name) as QuantityValue | undefined;
  const isShared = name === "cpu" || name === "memory";
  const isExclusive = !isShared && (isHugePages(name) || isForeignResource(name)) && isContainerResource(name);
  if (limit === undefined) {
    if (isExclusive) context.required(["limits", name], "to equal the request, as this resource cannot be shared");
    return;
  }
  const order = compareQuantities(request, limit, RESOURCE_DECIMALS);
  // A negative quantity has been reported.
  if ((isExclusive ? order !== 0 : order > 0) && quantitySign(limit) >= 0 && quantitySign(request) >= 0)
    context.invalid(
      ["requests", name],
      request,
      `${isExclusive ? "equal" : "be at most"} its limit (${context.show(limit)})`,
      "range",
    );
}

export function checkResourceRequirements({ limits, requests }: Resources, context: RuleContext): void {
  if (limits) verifyAmounts(limits as Amounts, context, "limits");
  if (!requests) return;
  verifyAmounts(requests as Amounts, context, "requests");
  for (const name in requests) verifyAgainstLimit(name, requests[name] as QuantityValue, limits ?? undefined, context);
}

export function hasCpuOrMemory(resources: Resources | null | undefined): boolean {
  const limits = resources?.limits;
  const requests = resources?.requests;
  return (limits?.cpu ?? limits?.memory ?? requests?.cpu ?? requests?.memory) !== undefined;
}

function hasHugePages(amounts: object | null | undefined): boolean {
  for (const name in amounts) if (isHugePages(name)) return true;
  return false;
}

export function hugePagesNeedCpuOrMemory(resources: Resources, context: RuleContext): void {
  if (!hasCpuOrMemory(resources) && (hasHugePages(resources.limits) || hasHugePages(resources.requests)))
    context.error("required", "", "needs cpu or memory beside huge pages");
}

/** A pod's overhead is checked as if it were a container's limits (`validateOverhead`). */
export function overhead(limits: Amounts, context: RuleContext): void {
  verifyAmounts(limits, context);
  hugePagesNeedCpuOrMemory({ limits } as Resources, context);
}

/** A container uses a claim as a whole, or some of its requests, each once. */
export function distinctClaims(claims: Wire<IResourceClaim>[], context: RuleContext): void {
  const requestsByName = new Map<unknown, Set<string>>();
  claims.forEach(({ name, request }, index) => {
    const earlier = requestsByName.get(name);
    if (earlier && (!request || earlier.has("") || earlier.has(request))) duplicate(name, context, [index, "name"]);
    requestsByName.set(name, (earlier ?? new Set<string>()).add(request ?? ""));
  });
}
