import { selects } from "@kubekinds/apimachinery/internal";
import type { ILabelSelector } from "../../generated/types.js";

type Labels = Readonly<Record<string, string>>;

/**
 * Whether labels satisfy a LabelSelector, or a plain map of labels such as a Service's selector. An empty selector
 * matches everything and an absent one nothing, as in LabelSelectorAsSelector.
 */
export function matchesSelector(
  selector: ILabelSelector | Labels | null | undefined,
  labels: Labels | null | undefined,
): boolean {
  if (!selector) return false;
  const isMap = Object.values(selector).some((value) => typeof value === "string");
  return selects(isMap ? { matchLabels: selector as Labels } : selector, labels);
}
