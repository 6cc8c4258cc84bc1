import { positiveQuantity, semanticVersion } from "@kubekinds/apimachinery/internal";
import { dangling, isForeignResource } from "@kubekinds/core-v1/internal";
import {
  DRAConsumableCapacity,
  DRADeviceBindingConditions,
  DRADeviceTaints,
  DRAListTypeAttributes,
  DRANodeAllocatableResources,
  maxSize,
  type RuleContext,
  sizeWithin,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IDevice, IDeviceAttribute } from "../../generated/types.js";
import { verifyRequestPolicy } from "./request-policies.js";

const MAX_ATTRIBUTES_AND_CAPACITIES = 32;
const MAX_ATTRIBUTE_VALUES = 48;
const SINGLE_VALUES = ["int", "bool", "string", "version"] as const;
const VALUES_AND_LISTS = ["int", "bool", "string", "version", "ints", "bools", "strings", "versions"] as const;

function valueFields(context: RuleContext): readonly (keyof IDeviceAttribute)[] {
  return context.enabled(DRAListTypeAttributes) ? VALUES_AND_LISTS : SINGLE_VALUES;
}

export function checkDeviceAttribute(attribute: Wire<IDeviceAttribute>, context: RuleContext): void {
  const fields = valueFields(context);
  // Unlike in most unions, an empty string is a value.
  const count = fields.filter((field) => attribute[field] != null).length;
  if (count !== 1) context.error(count ? "invalid" : "required", "", `needs exactly one of ${fields.join(", ")}`);
}

export function attributeText(text: string, context: RuleContext): void {
  maxSize(text, context, 64);
}

export function attributeVersion(text: string, context: RuleContext): void {
  attributeText(text, context);
  semanticVersion(text, context);
}

function verifyValueCount({ attributes }: Wire<IDevice>, context: RuleContext): void {
  const values = Object.values(attributes ?? {}).flatMap((attribute) =>
    VALUES_AND_LISTS.flatMap<unknown>((field) => attribute[field] ?? []),
  );
  sizeWithin(values.length, context, MAX_ATTRIBUTE_VALUES, "values", "attributes");
}

function verifyResourceMappings(
  { nodeAllocatableResourceMappings, capacity }: Wire<IDevice>,
  context: RuleContext,
): void {
  for (const [name, { allocationMultiplier, capacityKey }] of Object.entries(nodeAllocatableResourceMappings ?? {})) {
    context.within(["nodeAllocatableResourceMappings", name], name, () => {
      if (isForeignResource(name)) context.invalid("", name, 'be a resource of Kubernetes\' own, such as "cpu"');
      if (allocationMultiplier != null) positiveQuantity(allocationMultiplier, context, "allocationMultiplier");
      else if (capacityKey == null) context.error("required", "", "needs allocationMultiplier or capacityKey");
      if (capacityKey != null && !Object.hasOwn(capacity ?? {}, capacityKey))
        dangling(capacityKey, context, "capacityKey", "the device's capacity");
    });
  }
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
  sizeWithin(count, context, MAX_ATTRIBUTES_AND_CAPACITIES, "attributes and capacities");
  if (context.release < 35 && context.enabled(DRADeviceTaints)) maxSize(device.taints, context, 4, "taints");
  if (context.enabled(DRAListTypeAttributes)) verifyValueCount(device, context);
  if (context.enabled(DRANodeAllocatableResources)) verifyResourceMappings(device, context);
  if (context.enabled(DRADeviceBindingConditions)) verifyBindingConditions(device, context);
  if (!context.enabled(DRAConsumableCapacity)) return;
  for (const [name, { requestPolicy, value }] of capacities) {
    if (!requestPolicy) continue;
    const path = ["capacity", name, "requestPolicy"];
    if (!device.allowMultipleAllocations) context.forbidden(path, "unless allowMultipleAllocations is true");
    else context.within(path, requestPolicy, () => verifyRequestPolicy(requestPolicy, context, value ?? 0));
  }
}
