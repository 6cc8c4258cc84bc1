// This version has a request's `exactly` in the request itself, and most of a device in its `basic`.
import { checkExactDeviceRequest, checkDevice as verifyDevice } from "@kubekinds/resource-v1/internal";
import { DRAPrioritizedList, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IDevice, IDeviceRequest } from "../../generated/types.js";

export function checkDeviceRequest(request: Wire<IDeviceRequest>, context: RuleContext): void {
  if (!context.enabled(DRAPrioritizedList) || !request.firstAvailable?.length) {
    if (!request.deviceClassName) context.required("deviceClassName", "unless firstAvailable is set");
    checkExactDeviceRequest(request, context);
    return;
  }
  for (const [key, value] of Object.entries(request)) {
    const isSet = value || value === false;
    if (isSet && key !== "name" && key !== "firstAvailable")
      context.forbidden(key, "together with firstAvailable; set it in each entry there");
  }
}

export function checkDevice({ basic }: Wire<IDevice>, context: RuleContext): void {
  if (basic) context.within("basic", basic, verifyDevice);
  else if (context.release < 33) context.required("basic");
}
