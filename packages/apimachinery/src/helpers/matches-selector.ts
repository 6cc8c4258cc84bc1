import { selects } from "@kubekinds/apimachinery/internal";
import type { ILabelSelector } from "../../generated/types.js";
import { asLabelSelector, type Labels } from "./as-label-selector.js";

/**
 * Whether labels satisfy a LabelSelector, or a plain map of labels such as a Service's selector. An empty selector
 * matches everything and an absent one nothing, as in LabelSelectorAsSelector.
 */
export function matchesSelector(
  selector: ILabelSelector | Labels | null | undefined,
  labels: Labels | null | undefined,
): boolean {
  return !!selector && selects(asLabelSelector(selector), labels);
}
