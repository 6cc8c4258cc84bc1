import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IExactDeviceRequest } from "../../generated/types.js";

export function defaultExactDeviceRequest(request: Stored<IExactDeviceRequest>): void {
  if (request.allocationMode === "ExactCount") request.count ??= 1;
}

export const defaultDeviceSubRequest: typeof defaultExactDeviceRequest = defaultExactDeviceRequest;
