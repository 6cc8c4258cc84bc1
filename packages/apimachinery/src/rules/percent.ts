import { inRange, type Path, type RuleContext } from "@kubekinds/runtime/internal";

type IntOrString = number | string;

/** 25 for `"25%"`. Undefined for anything but a percentage. */
export function percentOf(value: IntOrString | null | undefined): number | undefined {
  return typeof value === "string" && /^\d+%$/.test(value) ? Number.parseInt(value, 10) : undefined;
}

export function isZeroOrZeroPercent(value: IntOrString | null | undefined): boolean {
  return value === 0 || percentOf(value) === 0;
}

/** A count that is not negative, or a percentage of any size. */
export function intOrPercent(value: IntOrString, context: RuleContext, path: Path = ""): void {
  if (typeof value !== "string") inRange(value, context, 0, undefined, path);
  else if (percentOf(value) === undefined)
    context.invalid(path, value, 'be an integer without quotes, or a whole percentage such as "25%"');
}

export function intOrPercentUpTo100(value: IntOrString, context: RuleContext, path: Path = ""): void {
  intOrPercent(value, context, path);
  if ((percentOf(value) ?? 0) > 100) context.invalid(path, value, "be at most 100%", "range");
}
