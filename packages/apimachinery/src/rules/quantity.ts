import {
  isWholeQuantity,
  type Path,
  type QuantityValue,
  quantitySign,
  type RuleContext,
} from "@kubekinds/runtime/internal";

export function nonNegativeQuantity(quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  if (quantitySign(quantity) < 0) context.invalid(path, quantity, "be at least 0", "range");
}

export function positiveQuantity(quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  if (quantitySign(quantity) <= 0) context.invalid(path, quantity, "be more than 0", "range");
}

export function integerQuantity(quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  if (!isWholeQuantity(quantity)) context.invalid(path, quantity, "be a whole number");
}
