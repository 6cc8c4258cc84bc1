// The validation of a write. It is that of `check`, and here its issues become a Status or warnings.

import type { CheckOptions, Issue } from "@kubekinds/runtime";
import { type Fields, isObject, isRefusal } from "@kubekinds/runtime/internal";
import { unprunedNulls } from "@kubekinds/runtime/internal/updates";
import { convertBuiltIn, isLossy } from "../conversion/built-in.js";
import { validate } from "../validate.js";
import { type ApiObject, internalKindOf } from "./resources.js";
import type { Write } from "./server.js";
import { describeFault, invalid, StatusError } from "./status.js";

/** They say nothing to the rules, and are most of an object. */
export function withoutManagedFields(object: Fields, metadata: Fields = {}): Fields {
  return { ...object, metadata: { ...(object.metadata as Fields), ...metadata, managedFields: undefined } };
}

/** The rules of v1 do not read the annotations that hold most of an autoscaler, so it is judged in v2. */
function judgedForm<T>(value: T, { server }: Write): T {
  return isObject(value) && isLossy(value)
    ? (convertBuiltIn(value, "autoscaling/v2", server.context.release) as T)
    : value;
}

export function issuesOf(write: Write, value: Fields, options?: CheckOptions): Issue[] {
  const { server } = write;
  const previous = judgedForm(options?.previous, write);
  return validate(judgedForm(value, write), server.kinds, {
    ...server.options,
    ...options,
    previous,
    unknownFields: "ignore",
  });
}

/** Adds the nulls that an apply has left in a custom resource. The rules took each for an absent field. */
export function withAppliedNulls(write: Write, merged: Fields, issues: Issue[]): Issue[] {
  const { server, resource, patchType, subresource } = write;
  if (patchType !== "apply") return issues;
  const options: CheckOptions = { ...server.options, subresource: subresource ? "status" : undefined };
  const nulls = unprunedNulls(resource.definition, resource.strategy, merged, options);
  const fields = new Set(nulls.map(({ field }) => field));
  return [...nulls, ...issues.filter(({ field }) => !fields.has(field))];
}

/** In an update of these, the server compares an immutable field and does not validate it again. */
const ONLY_COMPARED = ["ControllerRevision", "PodCertificateRequest", "ServiceCIDR"];

/** Of a field that may not change, `check` says only that. The server also says what is wrong with its new value. */
export function withFaultsOfNewValues(write: Write, next: Fields, issues: Issue[]): Issue[] {
  const changes = issues.filter((issue) => isRefusal(issue) && issue.rule === "immutable");
  const { kind, strategy } = write.resource;
  if (changes.length === 0 || strategy.custom || ONLY_COMPARED.includes(kind)) return issues;
  const fields = new Set(changes.map(({ field }) => field));
  const faults = issuesOf(write, withoutManagedFields(next)).filter(
    (issue) => isRefusal(issue) && fields.has(issue.field),
  );
  return [...faults, ...issues];
}

export function refuseIfInvalid({ resource }: Write, { metadata }: ApiObject, issues: readonly Issue[]): void {
  const refusals = issues.filter(isRefusal);
  if (refusals.length === 0) return;
  // It is etcd that refuses an object for its size.
  const isTooLarge = refusals.every(({ code, path }) => code === "too-long" && path.length === 0);
  if (isTooLarge) throw new StatusError(500, "", describeFault(refusals[0] as Issue));
  throw invalid({ ...resource, ...internalKindOf(resource) }, metadata.name ?? "", refusals);
}

/** For an object that has passed the rules of `check`. */
export async function refuseByKind(write: Write, next: ApiObject, old?: ApiObject): Promise<void> {
  const faults = await write.resource.rules.faultsOf?.(next, old, write);
  if (faults?.length) throw invalid(write.resource, next.metadata.name ?? "", faults);
}

/** Every request for a deprecated version gets that warning anyway, and the server says nothing of a narrowed CRD. */
export function warnOf({ warnings }: Write, issues: readonly Issue[]): void {
  for (const issue of issues) {
    if (
      issue.severity === "warning" &&
      issue.source === "apiserver" &&
      issue.field !== "apiVersion" &&
      issue.rule !== "narrowing"
    )
      warnings.push(describeFault(issue));
  }
}
