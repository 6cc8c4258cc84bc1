// The statuses that count pods.
import {
  DeploymentReplicaSetTerminatingReplicas,
  inRange,
  oldValue,
  type RuleContext,
} from "@kubekinds/runtime/internal";

type Counts = Readonly<Record<string, unknown>>;

function countOf(status: Counts, field: string): number {
  return Number(status[field] ?? 0);
}

/** Every number directly in these statuses is a count or a generation. */
function verifyCounts(status: Counts, context: RuleContext): void {
  for (const [field, count] of Object.entries(status)) {
    if (field === "terminatingReplicas" && !context.enabled(DeploymentReplicaSetTerminatingReplicas)) continue;
    if (typeof count === "number") inRange(count, context, 0, undefined, [field]);
  }
}

function verifyCollisionCount({ collisionCount }: Counts, context: RuleContext): void {
  context.within("collisionCount", collisionCount, () => {
    const old = oldValue(context);
    if (typeof old === "number" && (collisionCount == null || Number(collisionCount) < old))
      context.invalid("", collisionCount, `be at least the stored ${old}`, "range");
  });
}

function verifyAtMost(status: Counts, context: RuleContext, field: string, limit: string): void {
  if (countOf(status, field) > countOf(status, limit))
    context.invalid(field, countOf(status, field), `be at most ${limit} (${countOf(status, limit)})`, "range");
}

/** Of a Deployment, ReplicaSet, ReplicationController or StatefulSet. Each has only some of the fields. */
export function replicaStatus(status: Counts, context: RuleContext): void {
  verifyCounts(status, context);
  verifyCollisionCount(status, context);
  for (const field of ["currentReplicas", "fullyLabeledReplicas", "readyReplicas", "updatedReplicas"])
    if (status[field] != null) verifyAtMost(status, context, field, "replicas");
  verifyAtMost(status, context, "availableReplicas", "readyReplicas");
}

export function daemonSetStatus(status: Counts, context: RuleContext): void {
  verifyCounts(status, context);
  verifyCollisionCount(status, context);
}

export function autoscalerStatus({ currentReplicas, desiredReplicas }: Counts, context: RuleContext): void {
  verifyCounts({ currentReplicas, desiredReplicas }, context);
}
