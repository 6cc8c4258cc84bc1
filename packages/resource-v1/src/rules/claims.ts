import { isDriverName, labelValue } from "@kubekinds/apimachinery/internal";
import {
  conflict,
  DRAPrioritizedList,
  inRange,
  isDnsSubdomain,
  needsOneOf,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IDeviceClaim,
  IDeviceConstraint,
  IDeviceRequest,
  IDeviceToleration,
  IExactDeviceRequest,
} from "../../generated/types.js";

export function poolName(name: string, context: RuleContext): void {
  if (name.length > 253 || !name.split("/").every(isDnsSubdomain))
    context.invalid("", name, 'be up to 253 characters of lower-case domain names, joined by "/"');
}

/** The name of a device's attribute or capacity. */
export function attributeName(name: string, context: RuleContext): void {
  const parts = name.split("/");
  // `validateQualifiedName` has no case for a name with several slashes, so it passes.
  if (parts.length > 2) return;
  if (!/^[a-z_]\w{0,31}$/i.test(parts.pop() as string) || !parts.every(isDriverName))
    context.invalid(
      "",
      name,
      'be up to 32 letters, digits and "_", after an optional prefix such as "gpu.example.com/"',
    );
}

export function fullAttributeName(name: string, context: RuleContext): void {
  if (name.includes("/")) attributeName(name, context);
  else context.invalid("", name, 'start with a domain, as in "gpu.example.com/model"');
}

export function checkExactDeviceRequest(
  { allocationMode, count }: Wire<IExactDeviceRequest>,
  context: RuleContext,
): void {
  // A count of 0 is unset.
  if (allocationMode === "All" && count) context.forbidden("count", "when allocationMode is All");
  else if (count) inRange(count, context, 1, undefined, "count");
}

export const checkDeviceSubRequest: typeof checkExactDeviceRequest = checkExactDeviceRequest;

export function checkDeviceRequest({ exactly, firstAvailable }: Wire<IDeviceRequest>, context: RuleContext): void {
  const hasAlternatives = context.enabled(DRAPrioritizedList) && firstAvailable?.length;
  if (exactly && hasAlternatives) conflict(context, "firstAvailable", "exactly");
  if (!exactly && !hasAlternatives) needsOneOf(context, ["exactly", "firstAvailable"]);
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

/** The names by which a request, or an alternative in one, can be referred to. */
export function requestNames(claim: Wire<IDeviceClaim>, context: RuleContext): Set<unknown> {
  const names = new Set<unknown>();
  for (const { name, firstAvailable } of claim.requests ?? []) {
    names.add(name);
    if (context.enabled(DRAPrioritizedList))
      for (const alternative of firstAvailable ?? []) names.add(`${name}/${alternative.name}`);
  }
  return names;
}

export function checkDeviceClaim(claim: Wire<IDeviceClaim>, context: RuleContext): void {
  const names = requestNames(claim, context);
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
