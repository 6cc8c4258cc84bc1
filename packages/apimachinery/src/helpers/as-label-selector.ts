import type { ILabelSelector } from "../../generated/types.js";

export type Labels = Readonly<Record<string, string>>;

/** A Service's selector is a plain map of labels, and no value of a LabelSelector is a string. */
export function asLabelSelector(selector: ILabelSelector | Labels): ILabelSelector {
  const isMap = Object.values(selector).some((value) => typeof value === "string");
  return isMap ? { matchLabels: selector as Labels } : selector;
}
