// The checks that need an Indexed Job's number of completions. The caller passes it, because a Job has a default for it
// and a CronJob's template has none.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IJobSpec, ISuccessPolicyRule } from "../../generated/types.js";

/** How many indexes a list such as "0,2-4" has. Undefined if it is malformed, out of order or out of range. */
function countIndexes(list: string, completions: number): number | undefined {
  let count = 0;
  let previous = -1;
  for (const range of list ? list.split(",") : []) {
    const [, from, to] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(range) ?? [];
    const first = Number(from);
    const last = Number(to ?? from);
    if (!(previous < first && last < completions) || (to && first >= last)) return undefined;
    count += last - first + 1;
    previous = last;
  }
  return count;
}

function verifySuccessRule(rule: Wire<ISuccessPolicyRule>, context: RuleContext, completions: number): void {
  const { succeededIndexes: list, succeededCount: count } = rule;
  const listed = list == null ? undefined : countIndexes(list, completions);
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
