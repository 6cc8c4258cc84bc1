import { MutableCSINodeAllocatableCount, type RuleContext } from "@kubekinds/runtime/internal";
import { immutableParts, type Ratcheting, type Stored, without } from "@kubekinds/runtime/internal/updates";
import type { ICSINodeDriver, ICSINodeSpec, ICSIStorageCapacity } from "../../generated/types.js";

type NodeSpec = Stored<ICSINodeSpec>;
type Capacity = Stored<ICSIStorageCapacity>;

/** Drivers may come and go, but one that stays cannot change. */
export function checkCSINodeSpecUpdate(next: NodeSpec, previous: NodeSpec, context: RuleContext): void {
  const fixedPart = (driver: Stored<ICSINodeDriver>): object =>
    context.enabled(MutableCSINodeAllocatableCount) ? without(driver, "allocatable") : driver;
  const known = new Map(previous.drivers?.map((driver) => [driver.name, driver]));
  for (const [index, driver] of (next.drivers ?? []).entries()) {
    const old = known.get(driver.name);
    if (old)
      immutableParts(
        fixedPart(driver),
        fixedPart(old),
        context,
        ["drivers", index],
        "remove the driver, and add it again in a second update",
      );
  }
}

export function checkCSIStorageCapacityUpdate(
  _next: Capacity,
  _previous: Capacity,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent({ rule: "selectorValue" });
}
