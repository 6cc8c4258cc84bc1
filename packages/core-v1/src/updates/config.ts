import type { RuleContext } from "@kubekinds/runtime/internal";
import { differences, RECREATE, refuseChange, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IConfigMap, ISecret } from "../../generated/types.js";

type ConfigMap = Stored<IConfigMap>;
type Secret = Stored<ISecret>;

const SEALED = "cannot change once immutable is true";
const ADVICE = `give the object a new name, or ${RECREATE}`;

export function checkConfigMapUpdate(next: ConfigMap, previous: ConfigMap, context: RuleContext): void {
  if (!previous.immutable) return;
  refuseChange(next.immutable, true, context, "immutable", SEALED, ADVICE);
  for (const field of ["data", "binaryData"] as const)
    refuseChange(next[field] ?? {}, previous[field] ?? {}, context, field, SEALED, ADVICE);
}

/** The message names the key, and neither of its values. */
export function checkSecretUpdate(next: Secret, previous: Secret, context: RuleContext): void {
  if (!previous.immutable) return;
  refuseChange(next.immutable, true, context, "immutable", SEALED, ADVICE);
  const [first] = differences(next.data ?? {}, previous.data ?? {});
  if (!first) return;
  const change = first.now === undefined ? "is gone" : first.old === undefined ? "is new" : "has another value";
  context.error(
    "forbidden",
    "data",
    `${SEALED}: the key ${context.show(first.path[0])} ${change}. To make this change, ${ADVICE}`,
  );
}
