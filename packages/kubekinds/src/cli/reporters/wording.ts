// The phrases that several reporters share.

import type { Identity, LocatedIssue, Resource } from "../../pipeline/result.js";
import { count } from "../terminal.js";
import type { Summary } from "./reporter.js";

function describeObject({ kind, namespace, name }: Identity): string {
  return [kind, name && (namespace ? `${namespace}/${name}` : name)].filter(Boolean).join(" ");
}

/** Such as `Deployment shop/web`. Empty where there is no object. */
export function describeResource(resource: Resource): string {
  return [describeObject(resource), resource.root && `(rendered from ${resource.root})`].filter(Boolean).join(" ");
}

export function describeIssue({ field, message, source, related }: LocatedIssue): string {
  const consequence = source === "controller" ? " [the API server stores this, but its controller refuses it]" : "";
  const other = related ? ` (see ${describeObject(related)} at ${related.file}:${related.line}:${related.column})` : "";
  return `${field && `${field}: `}${message}${other}${consequence}`;
}

export function describeSummary({ files, valid, invalid, skipped, error, warnings }: Summary): string {
  const parts = [`${valid} valid`, `${invalid} invalid`];
  if (skipped > 0) parts.push(`${skipped} skipped`);
  if (error > 0) parts.push(`${error} unreadable`);
  if (warnings > 0) parts.push(count(warnings, "warning"));
  return `${parts.join(", ")} in ${count(files, "file")}`;
}
