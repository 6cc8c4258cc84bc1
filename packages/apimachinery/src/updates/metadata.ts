import { pathSegment } from "@kubekinds/apimachinery/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";
import { immutable, refuseChange, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IObjectMeta } from "../../generated/types.js";

type Metadata = Stored<IObjectMeta>;

/** ValidateObjectMetaAccessorUpdate, and what rest.BeforeUpdate checks for every kind. */
export function checkObjectMetaUpdate(next: Metadata, previous: Metadata, context: RuleContext): void {
  if (previous.name && !next.name) context.required("name", "in an update");
  // A manifest may leave its namespace to the request.
  for (const field of ["name", "namespace", "uid"] as const) {
    const advice = field === "uid" ? "leave uid out" : "create a new object, and delete the old one";
    if (next[field] && previous[field]) immutable(next[field], previous[field], context, field, advice);
  }
  for (const field of ["deletionTimestamp", "deletionGracePeriodSeconds"] as const)
    refuseChange(next[field], previous[field], context, field, "is set only by the server", "delete the object");
  if (/\D/.test(next.resourceVersion ?? ""))
    context.invalid("resourceVersion", next.resourceVersion, "be the one that the server gave, or be left out");
  if (/[/%]/.test(next.generateName ?? "")) pathSegment(next.generateName as string, context, "generateName");
  if (!previous.deletionTimestamp) return;
  const known = new Set(previous.finalizers);
  for (const [index, finalizer] of (next.finalizers ?? []).entries()) {
    if (!known.has(finalizer))
      context
        .rule("newFinalizer")
        .invalid(["finalizers", index], finalizer, "not be added while the object is being deleted");
  }
}
