import type { INodeSelector } from "@kubekinds/core-v1";
import { dangling } from "@kubekinds/core-v1/internal";
import {
  DRAPartitionableDevices,
  eachIn,
  firstOf,
  maxSize,
  needsOneOf,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IDevice, IResourceSliceSpec } from "../../generated/types.js";

/** The older versions keep most of a device in `basic`. */
type AnyDevice = Wire<IDevice & { basic: IDevice }>;

type CounterSets = Map<unknown, object>;

const NODE_CHOICES = ["nodeName", "nodeSelector", "allNodes"] as const;

export function trueIfSet(flag: boolean, context: RuleContext): void {
  if (!flag) context.invalid("", flag, "be true, or left out");
}

export function singleTerm({ nodeSelectorTerms }: Wire<INodeSelector>, context: RuleContext): void {
  maxSize(nodeSelectorTerms, context, 1, "nodeSelectorTerms");
}

function chooseNodes<T>(holder: T, context: RuleContext, choices: readonly (keyof T & string)[]): void {
  if (!firstOf(holder, context, choices)) needsOneOf(context, choices);
}

function verifyDeviceNodes(device: AnyDevice, context: RuleContext, isPerDevice: boolean): void {
  if (isPerDevice) chooseNodes(device, context, NODE_CHOICES);
  else
    for (const choice of NODE_CHOICES)
      if (device[choice] != null) context.forbidden(choice, "unless the slice's perDeviceNodeSelection is true");
}

/** Before 1.35, the counters that a device consumes are in its own slice. */
function verifyConsumedCounters({ consumesCounters }: AnyDevice, context: RuleContext, sets: CounterSets): void {
  eachIn(context, "consumesCounters", consumesCounters, ({ counterSet, counters }) => {
    const defined = sets.get(counterSet);
    if (!defined) dangling(counterSet, context, "counterSet", "sharedCounters");
    else
      for (const name in counters)
        if (!Object.hasOwn(defined, name)) dangling(name, context, ["counters", name], "its counter set");
  });
}

export function checkResourceSliceSpec(spec: Wire<IResourceSliceSpec>, context: RuleContext): void {
  if (!context.enabled(DRAPartitionableDevices)) {
    chooseNodes(spec, context, NODE_CHOICES);
    return;
  }
  chooseNodes(spec, context, [...NODE_CHOICES, "perDeviceNodeSelection"]);
  if (spec.sharedCounters && spec.devices && context.release >= 35)
    context.forbidden("sharedCounters", "together with devices; give the counters a slice of their own");
  const sets: CounterSets = new Map(spec.sharedCounters?.map(({ name, counters }) => [name, counters ?? {}]));
  spec.devices?.forEach((entry: AnyDevice, index, devices) => {
    const device = entry.basic ?? entry;
    const path = entry.basic ? ["devices", index, "basic"] : ["devices", index];
    context.within(path, device, () => verifyDeviceNodes(device, context, !!spec.perDeviceNodeSelection));
    if (context.release < 35) context.within(path, device, () => verifyConsumedCounters(device, context, sets));
    else if (devices.length > 64 && (device.taints?.length || device.consumesCounters?.length))
      context.error("too-long", "devices", "may have at most 64 entries if any has taints or consumesCounters");
  });
}
