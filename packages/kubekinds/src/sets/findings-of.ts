import { MAX_ISSUES, show } from "@kubekinds/runtime/internal";
import { findSharedClaims } from "./faults/claims.js";
import { findRepeat } from "./faults/repeats.js";
import { findRolloutFaults } from "./faults/rollout.js";
import { type Finding, type SetCheck, warning } from "./finding.js";
import type { Member } from "./member.js";
import type { ObjectSet } from "./object-set.js";
import { findBrokenReferences } from "./references/broken-references.js";
import { findSelectorFaults } from "./references/selectors.js";

/** The limit on the issues of one object holds for these too. */
function withinLimit(findings: Finding[]): Finding[] {
  if (findings.length <= MAX_ISSUES) return findings;
  const counts = { error: 0, warning: 0 };
  const kept: Finding[] = [];
  const omitted: Finding[] = [];
  for (const finding of findings) (counts[finding.severity]++ < MAX_ISSUES ? kept : omitted).push(finding);
  if (omitted.length === 0) return kept;
  const note = warning("limit", [], `has ${omitted.length} more issues with other objects, which are left out`);
  const error = omitted.find(({ severity }) => severity === "error");
  return [...kept, error ? { ...note, severity: "error", source: error.source } : note];
}

/** What a complete set shows about one of its members. `admit` is needed if the set is governed. */
export function findingsOf(member: Member, set: ObjectSet, admit?: SetCheck): Finding[] {
  if (member.standing === "given" || member.standing === "misshapen") return [];
  // The level "schema" runs no rule, and a patch does not tell what its object will be.
  if (set.options.level === "schema" || set.options.partial) return [];
  try {
    return withinLimit([
      ...(admit?.(member) ?? []),
      ...findRepeat(member, set),
      ...findSharedClaims(member, set),
      ...findRolloutFaults(member, set),
      ...findBrokenReferences(member, set),
      ...(set.options.references ? findSelectorFaults(member, set) : []),
    ]);
  } catch (error) {
    // Nothing vouches for the shape of the context's objects.
    const cause = error instanceof Error ? error.message : show(error);
    return [warning("unchecked", [], `could not be checked against the other objects: ${cause}`)];
  }
}
