// The status of a ResourceClaim: what the scheduler has allocated, who uses it, and what drivers say of the devices.
import { dnsLabel, driverName, interfaceAddress } from "@kubekinds/apimachinery/internal";
import { validateNodeSelector } from "@kubekinds/core-v1/internal";
import type {
  IAllocatedDeviceStatus,
  IAllocationResult,
  IResourceClaim,
  IResourceClaimStatus,
} from "@kubekinds/resource-v1";
import { driverParameters, poolName, requestNames } from "@kubekinds/resource-v1/internal";
import {
  allowOnly,
  eachIn,
  maxSize,
  oldValue,
  type RuleContext,
  repeatsIn,
  unique,
  validateAt,
  type Wire,
} from "@kubekinds/runtime/internal";
import { immutable } from "@kubekinds/runtime/internal/updates";
import { verifyConditions } from "./conditions.js";

type Status = Wire<IResourceClaimStatus>;
type Device = Pick<Wire<IAllocatedDeviceStatus>, "driver" | "pool" | "device" | "shareID">;

const keyOf = ({ driver, pool, device, shareID }: Device): string => [driver, pool, device, shareID].join(" ");

function verifyDevice(named: Device, context: RuleContext): void {
  for (const [field, rule] of [
    ["driver", driverName],
    ["pool", poolName],
    ["device", dnsLabel],
  ] as const) {
    const name = named[field];
    if (name) context.within(field, name, rule);
    else context.required(field);
  }
}

function verifyAllocation(
  { devices, nodeSelector }: Wire<IAllocationResult>,
  context: RuleContext,
  requests: Set<unknown>,
): void {
  const verifyRequest = (name: string): unknown =>
    requests.has(name) || context.invalid("", name, "name one of this claim's requests");
  if (nodeSelector) validateAt(context, "nodeSelector", nodeSelector, validateNodeSelector);
  context.within("devices", devices ?? {}, ({ results, config }) => {
    maxSize(results, context, 32, "results");
    maxSize(config, context, 64, "config");
    eachIn(context, "results", results, (result) => {
      context.within("request", result.request ?? "", verifyRequest);
      verifyDevice(result, context);
    });
    eachIn(context, "config", config, ({ source, requests: names, opaque }) => {
      if (source) allowOnly(source, context, ["FromClass", "FromClaim"], "source");
      else context.required("source");
      unique(names, context, undefined, "requests");
      eachIn(context, "requests", names, verifyRequest);
      if (!opaque) return context.required("opaque");
      driverName(opaque.driver ?? "", context, "opaque.driver");
      if (opaque.parameters == null) context.required("opaque.parameters");
      else context.within("opaque.parameters", opaque.parameters, driverParameters);
    });
  });
}

function verifyDeviceStatus(status: Wire<IAllocatedDeviceStatus>, context: RuleContext): void {
  verifyDevice(status, context);
  maxSize(status.conditions, context, 8, "conditions");
  verifyConditions(status, context);
  if (status.data != null) context.within("data", status.data, driverParameters);
  context.within("networkData", status.networkData ?? {}, ({ interfaceName, hardwareAddress, ips }) => {
    maxSize(interfaceName, context, 256, "interfaceName");
    maxSize(hardwareAddress, context, 128, "hardwareAddress");
    maxSize(ips, context, 16, "ips");
    unique(ips, context, undefined, "ips");
    eachIn(context, "ips", ips, (ip) => interfaceAddress(ip, context));
  });
}

export function resourceClaimStatus(
  status: Status,
  context: RuleContext,
  { metadata, spec }: Wire<IResourceClaim>,
): void {
  const old = (oldValue(context) ?? {}) as Status;
  const { allocation, reservedFor, devices } = status;
  if (allocation && old.allocation) immutable(allocation, old.allocation, context, "allocation", "clear it first");
  else if (allocation)
    context.within("allocation", allocation, () =>
      verifyAllocation(allocation, context, requestNames(spec?.devices ?? {}, context)),
    );

  maxSize(reservedFor, context, 256, "reservedFor");
  unique(reservedFor, context, "uid", "reservedFor");
  eachIn(context, "reservedFor", reservedFor, (consumer) => {
    for (const field of ["resource", "name", "uid"] as const) if (!consumer[field]) context.required(field);
  });
  const consumers = new Set(old.reservedFor?.map(({ uid }) => uid));
  if (reservedFor?.length && !allocation) context.forbidden("reservedFor", "without an allocation");
  else if (metadata?.deletionTimestamp && reservedFor?.some(({ uid }) => !consumers.has(uid)))
    context.error("forbidden", "reservedFor", "can gain no entry while the claim is being deleted");

  const [allocated, wasAllocated] = [allocation, old.allocation].map(
    (each) => new Set(each?.devices?.results?.map(keyOf)),
  );
  for (const [index] of repeatsIn(devices, keyOf))
    context.error("duplicate", ["devices", index], "is about the same device as an earlier entry");
  eachIn(context, "devices", devices, (device) => {
    if (allocated?.has(keyOf(device))) verifyDeviceStatus(device, context);
    // The server itself drops the entry of a device that this write deallocates.
    else if (!wasAllocated?.has(keyOf(device))) context.error("invalid", "", "must be about an allocated device");
  });
}
