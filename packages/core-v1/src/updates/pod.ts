// The few things that may change in a Pod (ValidatePodUpdate). Resources change only through the resize subresource.
import { ownValue, type RuleContext } from "@kubekinds/runtime/internal";
import {
  immutable,
  immutableParts,
  isEqual,
  type Ratcheting,
  refuseChange,
  type Stored,
  without,
} from "@kubekinds/runtime/internal/updates";
import type { IAffinity, INodeSelectorTerm, IPod, IPodSpec, IToleration } from "../../generated/types.js";
import { DELETION_COST } from "./pod-spec.js";

type Pod = Stored<IPod>;
type Spec = Stored<IPodSpec>;

const FIXED_ANNOTATION = /^(container\.apparmor\.security\.beta\.kubernetes\.io\/|kubernetes\.io\/config\.mirror$)/;

/** The fields that have rules of their own below. */
function fixedPart(spec: Spec): Spec {
  return {
    ...without(spec, "activeDeadlineSeconds", "tolerations", "schedulingGates"),
    containers: (spec.containers ?? []).map((container) => without(container, "image")),
    initContainers: (spec.initContainers ?? []).map((container) => without(container, "image")),
  };
}

/** Once its node affinity is left aside, a pod with no other has no affinity at all. */
export function withoutNodeAffinity(affinity: Stored<IAffinity> | undefined): Stored<IAffinity> {
  return without(affinity, "nodeAffinity");
}

function verifyTolerations(next: Stored<IToleration>[], previous: Stored<IToleration>[], context: RuleContext): void {
  const identity = ({ key, operator, value, effect }: Stored<IToleration>): string =>
    JSON.stringify([key, operator, value, effect]);
  const kept = new Set(next.map(identity));
  if (previous.some((toleration) => !kept.has(identity(toleration))))
    refuseChange(next, previous, context, "tolerations", "may only gain items, or change their tolerationSeconds");
}

function verifySpec(next: Spec, previous: Spec, context: RuleContext): void {
  const [deadline, oldDeadline] = [next.activeDeadlineSeconds, previous.activeDeadlineSeconds];
  if (oldDeadline !== undefined && (deadline ?? Infinity) > oldDeadline)
    refuseChange(deadline, oldDeadline, context, "activeDeadlineSeconds", "may only be shortened");
  verifyTolerations(next.tolerations ?? [], previous.tolerations ?? [], context);
  const gates = new Set(previous.schedulingGates?.map(({ name }) => name));
  if (next.schedulingGates?.some(({ name }) => !gates.has(name)))
    refuseChange(next.schedulingGates, previous.schedulingGates, context, "schedulingGates", "may only lose items");

  const [now, old] = [fixedPart(next), fixedPart(previous)];
  if (gates.size > 0) {
    verifyGatedPlacement(next, previous, context);
    const movesNodeAffinity = !isEqual(next.affinity?.nodeAffinity, previous.affinity?.nodeAffinity);
    for (const spec of [now, old]) {
      delete spec.nodeSelector;
      if (movesNodeAffinity) spec.affinity = withoutNodeAffinity(spec.affinity);
    }
  }
  immutableParts(now, old, context, "");
}

export function checkPodUpdate(next: Pod, previous: Pod, context: RuleContext, ratcheting: Ratcheting): void {
  ratcheting.allowIfPresent(DELETION_COST);
  // Only a create compares a profile with the annotation that it replaced.
  ratcheting.skip({ rule: "sameProfile" });
  const [annotations, oldAnnotations] = [next.metadata?.annotations, previous.metadata?.annotations];
  for (const key of Object.keys({ ...annotations, ...oldAnnotations })) {
    if (FIXED_ANNOTATION.test(key))
      immutable(annotations?.[key], oldAnnotations?.[key], context, ["metadata", "annotations", key]);
  }
  context.within("spec", next.spec ?? {}, (spec) => verifySpec(spec, previous.spec ?? {}, context));
}

// While a Pod has scheduling gates, its choice of nodes may still be narrowed.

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

function verifyGatedPlacement(next: Spec, previous: Spec, context: RuleContext): void {
  if (Object.entries(previous.nodeSelector ?? {}).some(([key, value]) => ownValue(next.nodeSelector, key) !== value))
    refuseChange(next.nodeSelector, previous.nodeSelector, context, "nodeSelector", "may only gain labels");
  const [terms, oldTerms] = [termsOf(next), termsOf(previous)];
  if (
    oldTerms.length > 0 &&
    (terms.length !== oldTerms.length || !oldTerms.every((old, index) => isNarrowed(terms[index], old)))
  )
    refuseChange(terms, oldTerms, context, TERMS, "may only gain requirements at the end of the terms that it has");
}
