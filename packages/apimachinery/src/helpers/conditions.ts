import type { Input } from "@kubekinds/runtime";

/** What the conditions of every kind have in common. */
interface AnyCondition {
  type?: string | undefined;
  status?: string | undefined;
  lastTransitionTime?: string | undefined;
}

/** A condition whose `lastTransitionTime` may be left out. */
export type NewCondition<Condition> = Input<Omit<Condition, "lastTransitionTime">> & {
  lastTransitionTime?: string | undefined;
};

export function findCondition<Condition extends AnyCondition>(
  conditions: readonly Condition[] | null | undefined,
  type: string,
): Condition | undefined {
  return conditions?.find((condition) => condition.type === type);
}

/**
 * The conditions with this one in place of any of its type. As in SetStatusCondition, `lastTransitionTime` moves only
 * when the status does, to the time given or else to now. The list is not changed, and is itself returned if the
 * condition is already so.
 */
export function setCondition<Condition extends AnyCondition>(
  conditions: readonly Condition[] | null | undefined,
  condition: NewCondition<NoInfer<Condition>>,
): Condition[] {
  const { type = "", status, lastTransitionTime: given } = condition as AnyCondition;
  const old = findCondition(conditions, type);
  // The server keeps whole seconds, so a finer time would differ from what it returns.
  const now = new Date().toISOString().replace(/\.\d+/, "");
  const lastTransitionTime = (old?.status === status && old?.lastTransitionTime) || given || now;
  const next = { ...condition, lastTransitionTime } as Condition;
  if (!conditions || !old) return [...(conditions ?? []), next];
  const keys = Object.keys({ ...old, ...next }) as (keyof Condition)[];
  if (keys.every((key) => old[key] === next[key])) return conditions as Condition[];
  return conditions.map((other) => (other === old ? next : other));
}
