import { labelValue } from "@kubekinds/apimachinery/internal";
import { inRange, type Report, type Wire } from "@kubekinds/runtime/internal";
import type {
  IDeviceClaim,
  IDeviceConstraint,
  IDeviceRequest,
  IDeviceSubRequest,
  IDeviceToleration,
  IExactDeviceRequest,
} from "../../generated/types.js";
import { fullAttributeName } from "./names.js";

export function checkExactDeviceRequest({ allocationMode, count }: Wire<IExactDeviceRequest>, report: Report): void {
  // A count of 0 is unset.
  if (allocationMode === "All" && count) report.forbidden("count", "when allocationMode is All");
  else if (count) inRange(count, report, 1, undefined, "count");
}

export function checkDeviceSubRequest(request: Wire<IDeviceSubRequest>, report: Report): void {
  checkExactDeviceRequest(request, report);
}

export function checkDeviceRequest({ exactly, firstAvailable }: Wire<IDeviceRequest>, report: Report): void {
  const hasAlternatives = report.release >= 34 && firstAvailable?.length;
  if (exactly && hasAlternatives) report.forbidden("firstAvailable", "together with exactly; keep one of them");
  if (!exactly && !hasAlternatives) report.error("required", "", "needs exactly or, from 1.34, firstAvailable");
}

export function checkDeviceToleration({ operator, value }: Wire<IDeviceToleration>, report: Report): void {
  if (value && operator === "Exists") report.forbidden("value", "when operator is Exists");
  else if (value) labelValue(value, report, "value");
}

export function checkDeviceConstraint(
  { matchAttribute, distinctAttribute }: Wire<IDeviceConstraint>,
  report: Report,
): void {
  if (matchAttribute != null) return;
  if (distinctAttribute == null) report.required("matchAttribute", "unless distinctAttribute is set");
  else report.within("distinctAttribute", distinctAttribute, fullAttributeName);
}

export function checkDeviceClaim(claim: Wire<IDeviceClaim>, report: Report): void {
  const names = new Set<unknown>();
  for (const { name, firstAvailable } of claim.requests ?? []) {
    names.add(name);
    if (report.release >= 34) for (const alternative of firstAvailable ?? []) names.add(`${name}/${alternative.name}`);
  }
  for (const field of ["constraints", "config"] as const) {
    claim[field]?.forEach(({ requests }, index) => {
      for (const [position, name] of requests?.entries() ?? []) {
        if (names.has(name)) continue;
        const expected = 'name one of this claim\'s requests, or an alternative in one as "request/alternative"';
        report.invalid([field, index, "requests", position], name, expected, "not-found");
      }
    });
  }
}
