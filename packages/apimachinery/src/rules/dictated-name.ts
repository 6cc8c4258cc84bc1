import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IObjectMeta } from "../../generated/types.js";

/** Requires the `name` that follows from an object's spec. `parts` says which fields it is made of. */
export function dictatedName(
  metadata: Wire<IObjectMeta> | null | undefined,
  context: RuleContext,
  name: string,
  parts: string,
): void {
  const expected = (): string => `be ${context.show(name)}, which is ${parts}`;
  if (metadata?.name && metadata.name !== name) context.invalid("metadata.name", metadata.name, expected());
  // `ValidateObjectMeta` checks generateName by the same rule, even beside a name.
  if (metadata?.generateName && !(metadata.name && metadata.generateName === name))
    context.forbidden("metadata.generateName", `here: the name must ${expected()}`);
}
