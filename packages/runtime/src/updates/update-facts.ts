import type { Fields, RuleContext } from "@kubekinds/runtime/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import { isEqual } from "./differences.js";
import { immutable, immutableOnceSet } from "./immutable.js";
import type { Ratcheting } from "./ratcheting.js";

/** A kind's entry in its package's `src/updates/*.yaml`. Fields are dotted paths from the object. */
export interface UpdateFacts {
  immutable?: readonly string[];
  immutableOnceSet?: readonly string[];
  /** Completes "To make this change, …" for the immutable fields. */
  advice?: string;
  /** The server validates these only when they change. */
  checksOnlyChanged?: readonly string[];
  /** The first release that does not check the format of the name in an update. */
  skipsNameSince?: number;
}

export function applyUpdateFacts(
  facts: UpdateFacts,
  next: Fields,
  previous: Fields,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  const pairAt = (field: string): [unknown, unknown] => [
    valueAt(next, field.split(".")),
    valueAt(previous, field.split(".")),
  ];
  for (const field of facts.immutable ?? []) immutable(...pairAt(field), context, field, facts.advice);
  for (const field of facts.immutableOnceSet ?? []) immutableOnceSet(...pairAt(field), context, field);
  for (const field of facts.checksOnlyChanged ?? []) if (isEqual(...pairAt(field))) ratcheting.skip({ within: field });
  if (context.release >= (facts.skipsNameSince ?? Infinity) && valueAt(next, ["metadata", "name"]))
    for (const field of ["metadata.name", "metadata.generateName"]) ratcheting.skip({ field });
}
