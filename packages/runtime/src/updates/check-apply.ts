// What kubectl apply demands of a manifest, whatever the cluster holds.
import { type Fields, isObject, type RuleContext, run } from "@kubekinds/runtime/internal";
import type { Issue } from "../issue.js";
import { checkLastAppliedSize } from "./client-side-apply.js";
import { metadataOf } from "./last-applied.js";
import { isGranular, isIdentity, itemElement, partAt } from "./path-elements.js";
import type { KindWithFacts, Strategy } from "./strategy.js";
import { partOf, type Structure } from "./structure.js";

function checkKeys(list: Structure, items: unknown[], context: RuleContext): void {
  const sameness = list.keys?.length ? `has the same ${list.keys.join(" and ")}` : "is the same";
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const element = itemElement(list, item);
    if (item === null) context.error("invalid", [index], "is null, which server-side apply refuses in this list");
    else if (element === "k:{}") context.required([index, ...(list.keys?.slice(0, 1) ?? [])], "in a server-side apply");
    else if (!isIdentity(element))
      context.error("invalid", [index], "is no scalar, which server-side apply needs in a set");
    else if (!seen.has(element)) seen.set(element, index);
    else
      context.error("duplicate", [index], `${sameness} as item ${seen.get(element)}, which server-side apply refuses`);
  }
}

/** Server-side apply must be able to tell the items of each map list and set apart, even in a status that it drops. */
function checkLists(structure: Structure, value: unknown, context: RuleContext): void {
  if (Array.isArray(value) && isGranular(structure, value)) checkKeys(structure, value, context);
  const entries = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : [];
  for (const [key, entry] of entries) {
    const part = typeof entry === "object" && (typeof key === "number" ? structure.items : partOf(structure, key));
    if (part) context.within([key], entry, () => checkLists(part, entry, context));
  }
}

export function listFaults(structure: Structure, object: Fields): Issue[] {
  return run(object, (_, report) => checkLists(structure, object, report), undefined, false).issues;
}

/** Server-side apply takes a struct with no fields for free-form data, and so drops what is in it without a word. */
export function asServerSideIssue(issue: Issue, { structure, custom }: Strategy): Issue {
  if (custom || issue.code !== "unknown-field") return issue;
  const fields = issue.path.slice(0, -1).reduce(partAt, structure).fields?.();
  return fields && Object.keys(fields).length === 0 ? { ...issue, severity: "warning" } : issue;
}

export function checkApply(
  kind: KindWithFacts,
  { structure, custom }: Strategy,
  manifest: Fields,
  apply: "server" | "client",
  context: RuleContext,
): void {
  const { name, generateName, managedFields } = metadataOf(manifest);
  if (!name && generateName) context.required("metadata.name", "to apply an object; generateName needs kubectl create");
  if (apply === "client") {
    checkLastAppliedSize(kind, manifest, context);
    return;
  }
  if (managedFields) context.forbidden("metadata.managedFields", "in a server-side apply");
  // A custom resource's validator already refuses repeated keys where its CRD declares them.
  checkLists(structure, custom ? { metadata: manifest.metadata } : manifest, context);
}
