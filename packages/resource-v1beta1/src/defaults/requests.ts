import { defaultExactDeviceRequest } from "@kubekinds/resource-v1/internal/updates";
import { DRAAdminAccess } from "@kubekinds/runtime/internal";
import { type Context, isDropped, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IDeviceRequest } from "../../generated/types.js";

/** Since 1.33 a request may instead list alternatives, and then has no mode of its own. */
export function defaultDeviceRequest(request: Stored<IDeviceRequest>, context: Context): void {
  // In 1.31 the field has no gate, and is no pointer.
  if (context.release >= 32 ? isDropped(DRAAdminAccess, context) : !request.adminAccess) delete request.adminAccess;
  if (!request.deviceClassName && context.release >= 33) return;
  request.allocationMode ??= "ExactCount";
  defaultExactDeviceRequest(request);
}
