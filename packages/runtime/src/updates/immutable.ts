// Reports changes that the server refuses. Each message has the old value, the new one, and the way out.
import { formatField, isObject, type Path, type RuleContext, valueAt } from "@kubekinds/runtime/internal";
import { type Difference, differences } from "./differences.js";

export const RECREATE = "delete the object and create it again";

const LONGEST_SHOWN = 100;
const MOST_NAMED = 3;
const MOST_REPORTED = 10;

/** Free-form data can hold whole objects, as an OpenShift Template does. */
const isSecret = (value: unknown): boolean =>
  isObject(value) && value.kind === "Secret" && ("data" in value || "stringData" in value);

/** As JSON, until about `room` characters are used. */
function showData(value: unknown, context: RuleContext, room = LONGEST_SHOWN): string {
  if (value === undefined) return "unset";
  if (isSecret(value)) return "a Secret";
  if (typeof value !== "object" || value === null) return context.show(value);
  const isList = Array.isArray(value);
  let text = "";
  for (const [key, part] of Object.entries(value)) {
    if (part === undefined) continue;
    if (text.length >= room) return `${isList ? "[" : "{"}${text}…`;
    text += `${text && ","}${isList ? "" : `${context.show(key)}:`}`;
    text += showData(part, context, room - text.length - 1);
  }
  return isList ? `[${text}]` : `{${text}}`;
}

/** Such as `was "a" and is now "b"`. */
export function describeChange(now: unknown, old: unknown, context: RuleContext): string {
  return `was ${showData(old, context)} and is now ${showData(now, context)}`;
}

function firstDifferences(now: unknown, old: unknown, limit: number): Difference[] {
  const found: Difference[] = [];
  for (const difference of differences(now, old)) if (found.push(difference) === limit) break;
  return found;
}

/** Refuses a change at `path` with "CHANGE, but it RULE; to change it, ADVICE". */
export function refuseChange(
  now: unknown,
  old: unknown,
  context: RuleContext,
  path: Path,
  rule: string,
  advice: string = RECREATE,
): void {
  const found = firstDifferences(now, old, MOST_NAMED + 1);
  if (found.length === 0) return;
  const parts = found.slice(0, MOST_NAMED).map(({ path: inner, ...part }) => {
    const isInSecret = inner.some((_, depth) =>
      [now, old].some((side) => isSecret(valueAt(side, inner.slice(0, depth)))),
    );
    // The keys of a map are the user's too.
    for (const key of inner) if (typeof key === "string") context.show(key);
    return `${formatField(inner)} ${isInSecret ? "has changed" : describeChange(part.now, part.old, context)}`.trim();
  });
  const changes = found.length > MOST_NAMED ? [...parts, "and more"] : parts;
  context
    .rule("immutable")
    .error(
      "forbidden",
      path,
      `${rule}: ${found[0]?.path.length ? "" : "it "}${changes.join(", ")}. To make this change, ${advice}`,
    );
}

/** One error at the field, if anything in it has changed (apivalidation.ValidateImmutableField). */
export function immutable(now: unknown, old: unknown, context: RuleContext, path: Path, advice?: string): void {
  refuseChange(now, old, context, path, "is immutable", advice);
}

/** For a large value, such as a pod's spec: an error at each place in it that has changed. */
export function immutableParts(now: unknown, old: unknown, context: RuleContext, path: Path, advice?: string): void {
  context.within(path, firstDifferences(now, old, MOST_REPORTED), (found) => {
    for (const part of found) immutable(part.now, part.old, context, part.path, advice);
  });
}

/** For a field that can be set once. */
export function immutableOnceSet(now: unknown, old: unknown, context: RuleContext, path: Path): void {
  if (old !== undefined) refuseChange(now, old, context, path, "is immutable once it is set");
}
