import { DRAConsumableCapacity } from "@kubekinds/runtime/internal";
import { type Context, isDropped, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IDeviceConstraint, IDeviceTaint, IExactDeviceRequest } from "../../generated/types.js";

export function defaultExactDeviceRequest(request: Stored<IExactDeviceRequest>): void {
  if (request.allocationMode === "ExactCount") request.count ??= 1;
}

export const defaultDeviceSubRequest: typeof defaultExactDeviceRequest = defaultExactDeviceRequest;

/** 1.34 keeps the field whatever its gate says, because it drops it only from a copy. */
export function defaultDeviceConstraint(constraint: Stored<IDeviceConstraint>, context: Context): void {
  if (context.release >= 35 && isDropped(DRAConsumableCapacity, context)) delete constraint.distinctAttribute;
}

export function defaultDeviceTaint(taint: Stored<IDeviceTaint>, { now }: Context): void {
  if (now) taint.timeAdded ??= now();
}
