// The phrases that several reporters share.
import type { Issue } from "@kubekinds/runtime";
import { count } from "../terminal.js";
import type { Resource, Summary } from "../validate/resource.js";

/** Such as `Deployment shop/web`. Empty where there is no object. */
export function describeResource({ kind, namespace, name }: Resource): string {
  return [kind, name && (namespace ? `${namespace}/${name}` : name)].filter(Boolean).join(" ");
}

export function describeIssue({ field, message, source }: Issue): string {
  const consequence = source === "controller" ? " [the API server stores this, but its controller refuses it]" : "";
  return `${field && `${field}: `}${message}${consequence}`;
}

export function describeSummary({ files, valid, invalid, skipped, error, warnings }: Summary): string {
  const parts = [`${valid} valid`, `${invalid} invalid`];
  if (skipped > 0) parts.push(`${skipped} skipped`);
  if (error > 0) parts.push(`${error} unreadable`);
  if (warnings > 0) parts.push(count(warnings, "warning"));
  return `${parts.join(", ")} in ${count(files, "file")}`;
}
