import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IObjectMeta } from "../../generated/types.js";

/** For a kind whose name follows from its spec. `parts` says from what. */
export function dictatedName(
  metadata: Wire<IObjectMeta> | null | undefined,
  context: RuleContext,
  name: string,
  parts: string,
): void {
  const expected = `be ${JSON.stringify(name)}, which is ${parts}`;
  if (metadata?.name && metadata.name !== name) context.invalid("metadata.name", metadata.name, expected);
  // The server holds a prefix to the same rule, even one that it does not use.
  if (metadata?.generateName && !(metadata.name && metadata.generateName === name)) {
    context.forbidden("metadata.generateName", `here: the name must ${expected}`);
  }
}
