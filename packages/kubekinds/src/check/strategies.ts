// Joins kinds to what the server does with their objects. The command line loads this only to judge a change.

import { structureOfObjectMeta, updateRulesOfObjectMeta } from "@kubekinds/apimachinery/internal/updates";
import type { Kind } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import {
  checkChange,
  type DefinedKind,
  type Strategy,
  type Structure,
  struct,
  UNTYPED,
} from "@kubekinds/runtime/internal/updates";
import { type ChangeCheck, type GroupLookup, indexEntry } from "./checker.js";
import { checkStatus } from "./status/index.js";

/** Of a resource that is not shipped, only the metadata is known. */
const ANY_RESOURCE: Structure = /*#__PURE__*/ struct(() => ({ metadata: structureOfObjectMeta }), { values: UNTYPED });

/** Classes that 1.0.0 generated do not say so, but their validators pass over a `status` that the server ignores. */
function hasStatusSubresource(kind: DefinedKind): boolean {
  const { issues } = kind["~run"]({ status: 0 }, { level: "schema" });
  return !issues.some(({ field }) => field === "status");
}

function customStrategy(kind: DefinedKind): Strategy {
  return {
    structure: ANY_RESOURCE,
    custom: true,
    statusSubresource: kind["~facts"].statusSubresource ?? hasStatusSubresource(kind),
    rules: updateRulesOfObjectMeta,
  };
}

/** Undefined for a kind that is neither shipped nor a custom resource, such as one generated from an OpenAPI file. */
export function strategyOf(kind: Kind, updates: GroupLookup): Strategy | undefined {
  const facts = (kind as Partial<DefinedKind>)["~facts"];
  const packageName = indexEntry({ apiVersion: kind.apiVersion, kind: kind.kind })?.[0];
  if (packageName && facts?.entry === packageName)
    return (updates(packageName) as Fields | undefined)?.[`strategyOf${kind.kind}`] as Strategy | undefined;
  return facts?.custom ? customStrategy(kind as DefinedKind) : undefined;
}

export function structureOf(object: Fields, updates: GroupLookup): Structure {
  const entry = updates(indexEntry(object)?.[0] ?? "") as Record<string, Structure> | undefined;
  return entry?.[`structureOf${object.kind}`] ?? ANY_RESOURCE;
}

/** `updates` gives a group's `/internal/updates` entry. */
export function changeCheck(updates: GroupLookup): ChangeCheck {
  return (kind, value, options) => {
    if (options.subresource) return checkStatus(kind as DefinedKind, value, options);
    const strategy = strategyOf(kind, updates);
    return strategy ? checkChange(kind as DefinedKind, strategy, value, options) : kind.check(value, options);
  };
}
