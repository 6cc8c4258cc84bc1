import { MutableCSINodeAllocatableCount, type RuleContext } from "@kubekinds/runtime/internal";
import { immutableParts, type Stored, without } from "@kubekinds/runtime/internal/updates";
import type { ICSINodeDriver, ICSINodeSpec } from "../../generated/types.js";

type NodeSpec = Stored<ICSINodeSpec>;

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
