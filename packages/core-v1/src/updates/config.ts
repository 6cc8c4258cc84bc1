import { type Fields, isObject, type RuleContext, valueAt } from "@kubekinds/runtime/internal";
import { type Context, differences, RECREATE, refuseChange, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IConfigMap, ISecret } from "../../generated/types.js";

type ConfigMap = Stored<IConfigMap>;
type Secret = Stored<ISecret>;

const SEALED = "cannot change once immutable is true";
const ADVICE = `give the object a new name, or ${RECREATE}`;

/** The server tells the empty map of a request from the absent one that storage has made of it. */
function keepEmptyMap(field: string, next: Fields, previous: Fields, { request }: Context): void {
  if (previous.immutable && isObject(valueAt(request, [field]))) next[field] ??= {};
}

function refuseEmptyMap(now: object | undefined, old: object | undefined, context: RuleContext, field: string): void {
  if (!old && now && Object.keys(now).length === 0)
    context.forbidden(field, "once immutable is true, even to an empty map; leave it out");
}

/** Its `data` has a default, and so is never absent. */
export function prepareConfigMapUpdate(next: ConfigMap, previous: ConfigMap, context: Context): void {
  keepEmptyMap("binaryData", next, previous, context);
}

export function prepareSecretUpdate(next: Secret, previous: Secret, context: Context): void {
  keepEmptyMap("data", next, previous, context);
}

export function checkConfigMapUpdate(next: ConfigMap, previous: ConfigMap, context: RuleContext): void {
  if (!previous.immutable) return;
  refuseChange(next.immutable, true, context, "immutable", SEALED, ADVICE);
  for (const field of ["data", "binaryData"] as const)
    refuseChange(next[field] ?? {}, previous[field] ?? {}, context, field, SEALED, ADVICE);
  refuseEmptyMap(next.binaryData, previous.binaryData, context, "binaryData");
}

/** The message names the key, and neither of its values. */
export function checkSecretUpdate(next: Secret, previous: Secret, context: RuleContext): void {
  if (!previous.immutable) return;
  refuseChange(next.immutable, true, context, "immutable", SEALED, ADVICE);
  refuseEmptyMap(next.data, previous.data, context, "data");
  const [first] = differences(next.data ?? {}, previous.data ?? {});
  if (!first) return;
  const change = first.now === undefined ? "is gone" : first.old === undefined ? "is new" : "has another value";
  context.error(
    "forbidden",
    "data",
    `${SEALED}: the key ${context.show(first.path[0])} ${change}. To make this change, ${ADVICE}`,
  );
}
