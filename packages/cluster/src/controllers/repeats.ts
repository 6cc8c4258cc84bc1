// The same object twice. Applying the second takes away what only the first had.
import { type Fields, formatField, isObject, ownValue, type PathSegment } from "@kubekinds/runtime/internal";
import { textAt } from "../field-patterns.js";
import { type Finding, warning } from "../finding.js";
import { describeMember } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import type { Store } from "../store/store.js";

const MOST_FIELDS_NAMED = 5;
/** Helm and Argo CD apply a hook at its own time, so one name can serve a hook and an ordinary object. */
const HOOK_ANNOTATIONS = ["helm.sh/hook", "argocd.argoproj.io/hook"];
/** These may be written differently for one object. */
const IDENTIFYING_FIELDS = ["apiVersion", "metadata.namespace"];

function phaseOf(object: Fields): string {
  return HOOK_ANNOTATIONS.map((key) => textAt(object, "metadata", "annotations", key)).join(" ");
}

/** The fields of `earlier` that `later` lacks or sets to something else. Values are left out: they may be secret. */
function* lostFields(earlier: unknown, later: unknown, path: PathSegment[]): Generator<string> {
  if (isObject(earlier) && isObject(later)) {
    for (const [key, value] of Object.entries(earlier)) yield* lostFields(value, ownValue(later, key), [...path, key]);
  } else if (Array.isArray(earlier) && Array.isArray(later)) {
    for (const [index, item] of earlier.entries()) yield* lostFields(item, later[index], [...path, index]);
  } else if (earlier != null && earlier.valueOf() !== later?.valueOf()) yield formatField(path);
}

function describeLoss(earlier: Fields, later: Fields): string {
  const lost = [...lostFields(earlier, later, [])].filter((field) => !IDENTIFYING_FIELDS.includes(field));
  if (lost.length === 0) return "nothing of which would be lost";
  const more = lost.length - MOST_FIELDS_NAMED;
  return `whose ${lost.slice(0, MOST_FIELDS_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""} would be lost`;
}

export function findRepeat(member: Member, store: Store): Finding[] {
  const earlier = store.replaced.get(member);
  if (!earlier || earlier.standing === "undecodable") return [];
  const [first, second] = [readObject(earlier), readObject(member)];
  if (phaseOf(first) !== phaseOf(second)) return [];
  const path = ["metadata", "name"];
  const message = `replaces an earlier ${describeMember(earlier)}, ${describeLoss(first, second)}`;
  return [warning("duplicate", path, message, { member: earlier, path })];
}
