import { intOrPercentUpTo100, isZeroOrZeroPercent } from "@kubekinds/apimachinery/internal";
import { selectorMatchesTemplate } from "@kubekinds/core-v1/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type {
  IDaemonSet,
  IDaemonSetSpec,
  IDaemonSetUpdateStrategy,
  IRollingUpdateDaemonSet,
} from "../../generated/types.js";
import { integerAnnotation } from "./integer-annotation.js";

/** A node's pod is replaced either after the old one stops or before, so exactly one of the two is above 0. */
function verifyRollingUpdate(update: Wire<IRollingUpdateDaemonSet>, report: Report): void {
  const unavailable = update.maxUnavailable ?? 1;
  const surge = update.maxSurge ?? 0;
  const earlier = report.issues.length;
  intOrPercentUpTo100(unavailable, report, "maxUnavailable");
  intOrPercentUpTo100(surge, report, "maxSurge");
  if (report.issues.length > earlier || isZeroOrZeroPercent(unavailable) !== isZeroOrZeroPercent(surge)) return;
  if (isZeroOrZeroPercent(surge))
    report.invalid("maxUnavailable", unavailable, "be more than 0 when maxSurge is 0", "range");
  else report.invalid("maxSurge", surge, "be 0 unless maxUnavailable, whose default is 1, is set to 0", "range");
}

/** Under OnDelete, the server keeps a rollingUpdate without reading it. */
export function checkDaemonSetUpdateStrategy(strategy: Wire<IDaemonSetUpdateStrategy>, report: Report): void {
  if (strategy.rollingUpdate && strategy.type !== "OnDelete")
    report.within("rollingUpdate", strategy.rollingUpdate, verifyRollingUpdate);
}

export function checkDaemonSetSpec(spec: Wire<IDaemonSetSpec>, report: Report): void {
  selectorMatchesTemplate(spec, report);
}

export function checkDaemonSet(daemonSet: Wire<IDaemonSet>, report: Report): void {
  integerAnnotation(daemonSet, report, "deprecated.daemonset.template.generation", false);
}
