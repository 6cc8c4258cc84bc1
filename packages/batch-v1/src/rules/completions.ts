// The checks that need an Indexed Job's number of completions. The caller passes it, because a Job has a default for it
// and a CronJob's template has none.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IJobSpec, ISuccessPolicyRule } from "../../generated/types.js";

/** Reads a list such as "0,2-4". Undefined if it is malformed, out of order or out of range. */
export function indexRanges(list: string, completions: number): [first: number, last: number][] | undefined {
  const ranges: [number, number][] = [];
  let previous = -1;
  for (const range of list ? list.split(",") : []) {
    const [, from, to] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(range) ?? [];
    const first = Number(from);
    const last = Number(to ?? from);
    if (!(previous < first && last < completions) || (to && first >= last)) return undefined;
    ranges.push([first, last]);
    previous = last;
  }
  return ranges;
}

function verifySuccessRule(rule: Wire<ISuccessPolicyRule>, context: RuleContext, completions: number): void {
  const { succeededIndexes: list, succeededCount: count } = rule;
  const ranges = list == null ? undefined : indexRanges(list, completions);
  const listed = ranges?.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  if (list != null && listed === undefined)
    context.invalid(
      "succeededIndexes",
      list,
      `be rising indexes below ${completions} (completions), written as "0,2-4"`,
    );
  if (count != null && count > (listed ?? completions)) {
    const what = listed === undefined ? "completions" : "the number of succeededIndexes";
    context.invalid("succeededCount", count, `be at most ${what} (${context.show(listed ?? completions)})`, "range");
  }
}

export function checkSuccessPolicyRule(rule: Wire<ISuccessPolicyRule>, context: RuleContext): void {
  if (rule.succeededCount == null && rule.succeededIndexes == null)
    context.error("required", "", "needs succeededCount or succeededIndexes");
}

export function verifyCompletions(
  spec: Wire<IJobSpec>,
  context: RuleContext,
  completions: number | null | undefined,
): void {
  if (completions == null) {
    context.required("completions", 'when completionMode is "Indexed"');
    return;
  }
  if (completions < 0) return;
  if ((spec.maxFailedIndexes ?? 0) > completions)
    context.invalid(
      "maxFailedIndexes",
      spec.maxFailedIndexes,
      `be at most completions (${context.show(completions)})`,
      "range",
    );
  spec.successPolicy?.rules?.forEach((rule, index) => {
    context.within(["successPolicy", "rules", index], rule, () => verifySuccessRule(rule, context, completions));
  });
}
