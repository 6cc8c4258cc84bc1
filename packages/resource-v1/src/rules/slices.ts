import type { INodeSelector } from "@kubekinds/core-v1";
import { maxSize, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IDevice, IResourceSliceSpec } from "../../generated/types.js";

/** The older versions keep most of a device in `basic`. */
type AnyDevice = Wire<IDevice & { basic: IDevice }>;

const NODE_CHOICES = ["nodeName", "nodeSelector", "allNodes"] as const;

export function trueIfSet(flag: boolean, report: Report): void {
  if (!flag) report.invalid("", flag, "be true, or left out");
}

export function singleTerm({ nodeSelectorTerms }: Wire<INodeSelector>, report: Report): void {
  maxSize(nodeSelectorTerms, report, 1, "nodeSelectorTerms");
}

function chooseNodes<T>(holder: T, report: Report, choices: readonly (keyof T & string)[]): void {
  const [first, ...others] = choices.filter((choice) => holder[choice]);
  if (!first) report.error("required", "", `needs one of ${choices.join(", ")}`);
  for (const other of others) report.forbidden(other, `together with ${first}; keep one of them`);
}

function verifyDeviceNodes(device: AnyDevice, report: Report, isPerDevice: boolean): void {
  if (isPerDevice) chooseNodes(device, report, NODE_CHOICES);
  else
    for (const choice of NODE_CHOICES)
      if (device[choice] != null) report.forbidden(choice, "unless the slice's perDeviceNodeSelection is true");
}

export function checkResourceSliceSpec(spec: Wire<IResourceSliceSpec>, report: Report): void {
  // Until then, feature gates drop counters, taints and the choice of nodes per device.
  if (report.release < 36) {
    chooseNodes(spec, report, NODE_CHOICES);
    return;
  }
  chooseNodes(spec, report, [...NODE_CHOICES, "perDeviceNodeSelection"]);
  if (spec.sharedCounters && spec.devices)
    report.forbidden("sharedCounters", "together with devices; give the counters a slice of their own");
  spec.devices?.forEach((entry: AnyDevice, index, devices) => {
    const device = entry.basic ?? entry;
    const path = entry.basic ? ["devices", index, "basic"] : ["devices", index];
    report.within(path, device, () => verifyDeviceNodes(device, report, !!spec.perDeviceNodeSelection));
    if (devices.length > 64 && (device.taints?.length || device.consumesCounters?.length))
      report.error("too-long", "devices", "may have at most 64 entries if any has taints or consumesCounters");
  });
}
