// This version has a request's `exactly` in the request itself, and most of a device in its `basic`.
import { checkExactDeviceRequest, checkDevice as verifyDevice } from "@kubekinds/resource-v1/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IDevice, IDeviceRequest } from "../../generated/types.js";

export function checkDeviceRequest(request: Wire<IDeviceRequest>, report: Report): void {
  if (report.release < 34 || !request.firstAvailable?.length) {
    if (!request.deviceClassName) report.required("deviceClassName", "unless firstAvailable is set");
    checkExactDeviceRequest(request, report);
    return;
  }
  for (const [key, value] of Object.entries(request)) {
    const isSet = value || value === false;
    if (isSet && key !== "name" && key !== "firstAvailable")
      report.forbidden(key, "together with firstAvailable; set it in each entry there");
  }
}

export function checkDevice({ basic }: Wire<IDevice>, report: Report): void {
  if (basic) report.within("basic", basic, verifyDevice);
  else if (report.release < 33) report.required("basic");
}
