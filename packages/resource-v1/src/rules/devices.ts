import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IDevice, IDeviceAttribute } from "../../generated/types.js";
import { verifyRequestPolicy } from "./request-policies.js";

const MAX_ATTRIBUTES_AND_CAPACITIES = 32;

export function checkDeviceAttribute(attribute: Wire<IDeviceAttribute>, context: RuleContext): void {
  // Unlike in most unions, an empty string is a value.
  const count = Object.values(attribute).filter((value) => value != null).length;
  if (count !== 1) context.error(count ? "invalid" : "required", "", "needs exactly one of int, bool, string, version");
}

function verifyBindingConditions(
  { bindingConditions, bindingFailureConditions }: Wire<IDevice>,
  context: RuleContext,
): void {
  const [successes, failures] = [new Set(bindingConditions), bindingFailureConditions ?? []];
  if (successes.size > 0 && failures.length === 0)
    context.required("bindingFailureConditions", "with bindingConditions");
  if (successes.size === 0 && failures.length > 0)
    context.required("bindingConditions", "with bindingFailureConditions");
  for (const [index, condition] of failures.entries())
    if (successes.has(condition))
      context.invalid(["bindingFailureConditions", index], condition, "not be in bindingConditions too", "duplicate");
}

export function checkDevice(device: Wire<IDevice>, context: RuleContext): void {
  const capacities = Object.entries(device.capacity ?? {});
  const count = Object.keys(device.attributes ?? {}).length + capacities.length;
  if (count > MAX_ATTRIBUTES_AND_CAPACITIES) {
    const message = `has ${count} attributes and capacities, but may have at most ${MAX_ATTRIBUTES_AND_CAPACITIES}`;
    context.error("too-long", "", message);
  }
  // Until then, feature gates drop the fields below.
  if (context.release < 36) return;
  verifyBindingConditions(device, context);
  for (const [name, { requestPolicy, value }] of capacities) {
    if (!requestPolicy) continue;
    const path = ["capacity", name, "requestPolicy"];
    if (!device.allowMultipleAllocations) context.forbidden(path, "unless allowMultipleAllocations is true");
    else context.within(path, requestPolicy, () => verifyRequestPolicy(requestPolicy, context, value ?? 0));
  }
}
