// How much of a shared device's capacity a claim may ask for.
import {
  compareQuantities,
  conflict,
  type Path,
  type QuantityValue,
  quantityUnits,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { ICapacityRequestPolicy, ICapacityRequestPolicyRange } from "../../generated/types.js";

type Amount = QuantityValue | null | undefined;

function notAbove(amount: Amount, context: RuleContext, path: Path, limit: Amount, limitName: string): void {
  if (amount != null && limit != null && compareQuantities(amount, limit) > 0)
    context.invalid(path, amount, `be at most ${limitName} (${context.show(limit)})`, "range");
}

function verifyValues(
  values: QuantityValue[],
  context: RuleContext,
  capacity: QuantityValue,
  defaultAmount: QuantityValue,
): void {
  for (const [index, value] of values.entries()) {
    const previous = values[index - 1];
    if (previous !== undefined && compareQuantities(value, previous, 0) <= 0)
      context.invalid(
        ["validValues", index],
        value,
        `be above the entry before it (${context.show(previous)})`,
        "range",
      );
    notAbove(value, context, ["validValues", index], capacity, "the capacity");
  }
  if (!values.some((value) => compareQuantities(value, defaultAmount) === 0))
    context.error("invalid", "validValues", `must include the default (${context.show(defaultAmount)})`);
}

function verifyRange(
  { min, max, step }: Wire<ICapacityRequestPolicyRange>,
  context: RuleContext,
  capacity: QuantityValue,
  defaultAmount: QuantityValue,
): void {
  notAbove(min, context, "validRange.min", defaultAmount, "default");
  notAbove(max, context, "validRange.max", capacity, "the capacity");
  if (max != null && compareQuantities(max, defaultAmount) < 0)
    context.invalid("validRange.max", max, `be at least default (${context.show(defaultAmount)})`, "range");
  if (max == null) notAbove(min, context, "validRange.min", capacity, "the capacity");
  if (min == null || step == null) return;
  // The server rounds min and step up to whole numbers before it counts steps.
  const [first, stride] = [quantityUnits(min, 0), quantityUnits(step, 0)];
  if (stride <= 0 || quantityUnits(min) + quantityUnits(step) > quantityUnits(capacity))
    context.invalid(
      "validRange.step",
      step,
      `be above 0, and lead from min to at most the capacity (${context.show(capacity)})`,
      "range",
    );
  else if ([defaultAmount, max ?? min].some((amount) => (quantityUnits(amount, 0) - first) % stride))
    context.invalid("validRange.step", step, "lead from min to both default and max");
}

export function verifyRequestPolicy(
  policy: Wire<ICapacityRequestPolicy>,
  context: RuleContext,
  capacity: QuantityValue,
): void {
  const { validValues, validRange, default: defaultAmount } = policy;
  if (validValues?.length && validRange) conflict(context, "validRange", "validValues");
  else if (defaultAmount == null) {
    if (validValues?.length || validRange) context.required("default", "with validValues or validRange");
  } else if (validValues?.length) verifyValues(validValues, context, capacity, defaultAmount);
  else if (validRange) verifyRange(validRange, context, capacity, defaultAmount);
}
