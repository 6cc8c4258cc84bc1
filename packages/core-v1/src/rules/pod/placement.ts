// Where a pod goes relative to other pods: affinity and spread.
import {
  duplicate,
  MatchLabelKeysInPodTopologySpreadSelectorMerge,
  ownValue,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IPodAffinityTerm, ITopologySpreadConstraint } from "../../../generated/types.js";
import type { Spec } from "./parts.js";

type Term = Wire<IPodAffinityTerm>;
type Spread = Wire<ITopologySpreadConstraint>;

/**
 * Refuses a key of matchLabelKeys that occurs in the selector more than `allowed` times. The server merges the keys into
 * the selector (`added`) before it checks, which is why one occurrence can be right.
 */
function verifyKeysAgainstSelector(term: Term, context: RuleContext, allowed: number, added: string[] = []): void {
  const { labelSelector, matchLabelKeys } = term;
  if (!labelSelector || !matchLabelKeys) return;
  const expressions = labelSelector.matchExpressions ?? [];
  const uses = new Map<unknown, number>();
  for (const key of [...Object.keys(labelSelector.matchLabels ?? {}), ...expressions.map(({ key }) => key), ...added])
    uses.set(key, (uses.get(key) ?? 0) + 1);
  matchLabelKeys.forEach((key, index) => {
    if ((uses.get(key) ?? 0) > allowed)
      context.invalid(["matchLabelKeys", index], key, "not also be in labelSelector, or be listed twice", "duplicate");
  });
}

function verifySelection(term: Term, context: RuleContext, allowedUses: number): void {
  if (term.labelSelector) verifyKeysAgainstSelector(term, context, allowedUses);
  else if (term.matchLabelKeys?.length || term.mismatchLabelKeys?.length)
    context.forbidden(term.matchLabelKeys?.length ? "matchLabelKeys" : "mismatchLabelKeys", "without labelSelector");
  else context.warn("required", "labelSelector", "is not set, so no pod matches");
}

export function checkPodAffinityTerm(term: Term, context: RuleContext): void {
  verifySelection(term, context, 1);
  if (!term.mismatchLabelKeys) return;
  const mismatched = new Set(term.mismatchLabelKeys);
  term.matchLabelKeys?.forEach((key, index) => {
    if (mismatched.has(key)) context.invalid(["matchLabelKeys", index], key, "not also be in mismatchLabelKeys");
  });
}

export function checkTopologySpreadConstraint(spread: Spread, context: RuleContext): void {
  verifySelection(spread, context, context.enabled(MatchLabelKeysInPodTopologySpreadSelectorMerge) ? 1 : 0);
  if (spread.minDomains != null && spread.whenUnsatisfiable === "ScheduleAnyway")
    context.forbidden("minDomains", 'unless whenUnsatisfiable is "DoNotSchedule"');
}

export function distinctSpreads(spreads: Spread[], context: RuleContext): void {
  if (spreads.length < 2) return;
  const seen = new Set<string>();
  spreads.forEach(({ topologyKey, whenUnsatisfiable }, index) => {
    const pair = `${topologyKey}, ${whenUnsatisfiable}`;
    if (seen.has(pair)) duplicate(pair, context, [index, "topologyKey"]);
    seen.add(pair);
  });
}

/** `mutatePodAffinity` adds to a new Pod's selectors each of matchLabelKeys that the Pod has as a label. */
export function verifyMergedSelectors(spec: Spec, context: RuleContext, labels: Record<string, string>): void {
  const verify = (term: Term | null | undefined, ...path: (string | number)[]): void => {
    const added = term?.matchLabelKeys?.filter((key) => ownValue(labels, key) !== undefined);
    if (term && added) context.within(path, term, () => verifyKeysAgainstSelector(term, context, 1, added));
  };
  for (const side of ["podAffinity", "podAntiAffinity"] as const) {
    const required = "requiredDuringSchedulingIgnoredDuringExecution";
    const preferred = "preferredDuringSchedulingIgnoredDuringExecution";
    const terms = spec.affinity?.[side];
    for (const [index, term] of terms?.[required]?.entries() ?? []) verify(term, "affinity", side, required, index);
    for (const [index, { podAffinityTerm }] of terms?.[preferred]?.entries() ?? [])
      verify(podAffinityTerm, "affinity", side, preferred, index, "podAffinityTerm");
  }
  if (!context.enabled(MatchLabelKeysInPodTopologySpreadSelectorMerge)) return;
  for (const [index, spread] of spec.topologySpreadConstraints?.entries() ?? [])
    verify(spread, "topologySpreadConstraints", index);
}
