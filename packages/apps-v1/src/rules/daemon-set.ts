import { intOrPercentUpTo100, isZeroOrZeroPercent } from "@kubekinds/apimachinery/internal";
import { HASH_SUFFIX_LENGTH, leaveRoomInName, selectorMatchesTemplate } from "@kubekinds/core-v1/internal";
import { errorsOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import { RollingUpdateDaemonSet_maxSurge, RollingUpdateDaemonSet_maxUnavailable } from "../../generated/defaults.js";
import type { IDaemonSet, IDaemonSetUpdateStrategy, IRollingUpdateDaemonSet } from "../../generated/types.js";
import { integerAnnotation } from "./integer-annotation.js";

/** `ValidateRollingUpdateDaemonSet` wants exactly one of maxUnavailable and maxSurge to be above 0. */
export function verifyDaemonSetRollingUpdate(update: Wire<IRollingUpdateDaemonSet>, context: RuleContext): void {
  const unavailable = update.maxUnavailable ?? RollingUpdateDaemonSet_maxUnavailable;
  const surge = update.maxSurge ?? RollingUpdateDaemonSet_maxSurge;
  intOrPercentUpTo100(unavailable, context, "maxUnavailable");
  intOrPercentUpTo100(surge, context, "maxSurge");
  if (isZeroOrZeroPercent(unavailable) !== isZeroOrZeroPercent(surge)) return;
  if ([unavailable, surge].some((amount) => errorsOf(amount, context, intOrPercentUpTo100).length > 0)) return;
  if (isZeroOrZeroPercent(surge))
    context.invalid("maxUnavailable", unavailable, "be more than 0 when maxSurge is 0", "range");
  else
    context.invalid(
      "maxSurge",
      surge,
      `be 0 unless maxUnavailable, whose default is ${RollingUpdateDaemonSet_maxUnavailable}, is set to 0`,
      "range",
    );
}

/** Under OnDelete, the server keeps a rollingUpdate without reading it. */
export function checkDaemonSetUpdateStrategy(strategy: Wire<IDaemonSetUpdateStrategy>, context: RuleContext): void {
  if (strategy.rollingUpdate && strategy.type !== "OnDelete")
    context.within("rollingUpdate", strategy.rollingUpdate, verifyDaemonSetRollingUpdate);
}

export const checkDaemonSetSpec: typeof selectorMatchesTemplate = selectorMatchesTemplate;

export function checkDaemonSet(daemonSet: Wire<IDaemonSet>, context: RuleContext): void {
  leaveRoomInName(daemonSet, context, 253 - HASH_SUFFIX_LENGTH, "a hash in the name of a ControllerRevision");
  integerAnnotation(daemonSet, context, "deprecated.daemonset.template.generation", false);
}
