// Amounts of resources, in thousandths, as LimitRanges and ResourceQuotas count them.
import { isPodResource, peakNeeds } from "@kubekinds/core-v1/internal";
import {
  formatQuantity,
  parseQuantity,
  type QuantityValue,
  quantityUnits,
  RESOURCE_DECIMALS,
} from "@kubekinds/runtime/internal";
import type { Pod } from "./pods.js";

export type Side = "requests" | "limits";
export type Quantities = Readonly<Record<string, QuantityValue>> | null | undefined;
export type Amounts = Map<string, bigint>;

export function amountsOf(quantities: Quantities): Amounts {
  return new Map(
    Object.entries(quantities ?? {}).map(([name, value]) => [name, quantityUnits(value, RESOURCE_DECIMALS)]),
  );
}

/** With the sort of suffix that the bound has, so that the two are easy to compare. */
export function showAmount(amount: bigint, bound: QuantityValue): string {
  return formatQuantity({ digits: amount, exponent: -RESOURCE_DECIMALS, format: parseQuantity(bound).format });
}

/** What the containers need at one time, unless the pod states an amount for itself. */
export function podAmountsOf({ spec }: Pod, side: Side): Amounts {
  const amounts = peakNeeds(spec ?? {}, ({ resources }) => resources?.[side]);
  for (const { resources } of [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])]) {
    for (const name in resources?.[side]) if (!amounts.has(name)) amounts.set(name, 0n);
  }
  for (const [name, amount] of amountsOf(spec?.resources?.[side])) if (isPodResource(name)) amounts.set(name, amount);
  return amounts;
}
