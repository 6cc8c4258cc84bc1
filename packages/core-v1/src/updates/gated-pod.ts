// While a Pod has scheduling gates, its choice of nodes may still be narrowed.
import { ownValue, type RuleContext } from "@kubekinds/runtime/internal";
import { isEqual, refuseChange, type Stored } from "@kubekinds/runtime/internal/updates";
import type { INodeSelectorTerm, IPodSpec } from "../../generated/types.js";

type Spec = Stored<IPodSpec>;
type Term = Stored<INodeSelectorTerm>;

const TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

function termsOf({ affinity }: Spec): Term[] {
  return affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
}

/** An empty term matches no node, so adding to it would widen the choice (validateNodeSelectorTermHasOnlyAdditions). */
function isNarrowed(term: Term = {}, old: Term): boolean {
  if (!old.matchExpressions?.length && !old.matchFields?.length) return isEqual(term, old);
  return (["matchExpressions", "matchFields"] as const).every((list) =>
    isEqual(term[list]?.slice(0, old[list]?.length ?? 0), old[list]),
  );
}

export function verifyGatedPlacement(next: Spec, previous: Spec, context: RuleContext): void {
  if (Object.entries(previous.nodeSelector ?? {}).some(([key, value]) => ownValue(next.nodeSelector, key) !== value))
    refuseChange(next.nodeSelector, previous.nodeSelector, context, "nodeSelector", "may only gain labels");
  const [terms, oldTerms] = [termsOf(next), termsOf(previous)];
  if (
    oldTerms.length > 0 &&
    (terms.length !== oldTerms.length || !oldTerms.every((old, index) => isNarrowed(terms[index], old)))
  )
    refuseChange(terms, oldTerms, context, TERMS, "may only gain requirements at the end of the terms that it has");
}
