import { labelValue } from "@kubekinds/apimachinery/internal";
import { DRAPrioritizedList, inRange, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IDeviceClaim,
  IDeviceConstraint,
  IDeviceRequest,
  IDeviceSubRequest,
  IDeviceToleration,
  IExactDeviceRequest,
} from "../../generated/types.js";
import { fullAttributeName } from "./names.js";

export function checkExactDeviceRequest(
  { allocationMode, count }: Wire<IExactDeviceRequest>,
  context: RuleContext,
): void {
  // A count of 0 is unset.
  if (allocationMode === "All" && count) context.forbidden("count", "when allocationMode is All");
  else if (count) inRange(count, context, 1, undefined, "count");
}

export function checkDeviceSubRequest(request: Wire<IDeviceSubRequest>, context: RuleContext): void {
  checkExactDeviceRequest(request, context);
}

export function checkDeviceRequest({ exactly, firstAvailable }: Wire<IDeviceRequest>, context: RuleContext): void {
  const hasAlternatives = context.enabled(DRAPrioritizedList) && firstAvailable?.length;
  if (exactly && hasAlternatives) context.forbidden("firstAvailable", "together with exactly; keep one of them");
  if (!exactly && !hasAlternatives) context.error("required", "", "needs one of exactly, firstAvailable");
}

export function checkDeviceToleration({ operator, value }: Wire<IDeviceToleration>, context: RuleContext): void {
  if (value && operator === "Exists") context.forbidden("value", "when operator is Exists");
  else if (value) labelValue(value, context, "value");
}

export function checkDeviceConstraint(
  { matchAttribute, distinctAttribute }: Wire<IDeviceConstraint>,
  context: RuleContext,
): void {
  if (matchAttribute != null) return;
  if (distinctAttribute == null) context.required("matchAttribute", "unless distinctAttribute is set");
  else context.within("distinctAttribute", distinctAttribute, fullAttributeName);
}

export function checkDeviceClaim(claim: Wire<IDeviceClaim>, context: RuleContext): void {
  const names = new Set<unknown>();
  for (const { name, firstAvailable } of claim.requests ?? []) {
    names.add(name);
    if (context.enabled(DRAPrioritizedList))
      for (const alternative of firstAvailable ?? []) names.add(`${name}/${alternative.name}`);
  }
  for (const field of ["constraints", "config"] as const) {
    claim[field]?.forEach(({ requests }, index) => {
      for (const [position, name] of requests?.entries() ?? []) {
        if (names.has(name)) continue;
        const expected = 'name one of this claim\'s requests, or an alternative in one as "request/alternative"';
        context.invalid([field, index, "requests", position], name, expected, "not-found");
      }
    });
  }
}
