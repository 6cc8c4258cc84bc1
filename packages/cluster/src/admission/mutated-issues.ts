// The server validates an object after the policies have mutated it. A set has validated it as it was written, which gives
// issues in the manifest's own terms. So it asks only what difference the mutations make.

import type { Issue } from "@kubekinds/runtime";
import { type Fields, isRefusal, type PathSegment, valueAt } from "@kubekinds/runtime/internal";
import { isEqual } from "@kubekinds/runtime/internal/updates";
import type { Finding } from "../finding.js";
import { validate } from "../validate.js";
import type { Listers } from "./listers.js";
import type { AdmissionRequest, Change } from "./request.js";

export interface Difference {
  /** The issues of the manifest that the mutated object does not have. */
  mended: Issue[];
  broken: Finding[];
}

const keyOf = ({ code, field }: Issue): string => `${code} ${field}`;

function overlap(left: PathSegment[], right: PathSegment[]): boolean {
  return left[0] === right[0] && left.every((segment, index) => index >= right.length || segment === right[index]);
}

/** The last change at the path, or else at the nearest field around it. */
function causeOf(path: PathSegment[], changes: Change[]): Change {
  const cause = changes.findLast(({ before, after }) => !isEqual(valueAt(before, path), valueAt(after, path)));
  return cause ?? causeOf(path.slice(0, -1), changes);
}

/** `earlier` is the request that created the old object, if that is a manifest too. */
export function differenceOfMutations(
  issues: readonly Issue[],
  request: AdmissionRequest,
  earlier: AdmissionRequest | undefined,
  unmutated: Fields | undefined,
  { kinds, store }: Listers,
): Difference {
  const changes = [...(earlier?.changes ?? []), ...request.changes];
  if (changes.length === 0) return { mended: [], broken: [] };
  const issuesOf = (object: Fields | undefined, previous: Fields | undefined): Issue[] =>
    validate(object, kinds, { ...store.options, previous, apply: undefined });
  const before = issuesOf(unmutated, earlier?.changes[0]?.before ?? request.oldObject);
  const after = issuesOf(request.object, request.oldObject);
  const [had, has] = [new Set([...before, ...issues].map(keyOf)), new Set(after.map(keyOf))];
  const gone = before.filter((issue) => !has.has(keyOf(issue)));
  // A stored form may have a fault at another depth than its manifest, as where it has an empty struct for an absent one.
  const isGone = (issue: Issue): boolean =>
    gone.some(
      (other) =>
        keyOf(other) === keyOf(issue) || (isRefusal(issue) && isRefusal(other) && overlap(other.path, issue.path)),
    );
  return {
    // The server has refused an unknown field before any policy sees the object.
    mended: issues.filter((issue) => issue.code !== "unknown-field" && !has.has(keyOf(issue)) && isGone(issue)),
    broken: after
      .filter((issue) => issue.severity === "error" && !had.has(keyOf(issue)))
      .map(({ field: _field, ...issue }) => {
        const { member, path, isSecret } = causeOf(issue.path, changes);
        const { code, severity, source } = issue;
        const told = isSecret ? { path: issue.path, code, severity, source, message: "is refused" } : issue;
        const message = `${told.message}, once MutatingAdmissionPolicy ${member.name} has changed the object`;
        return { ...told, message, related: { member, path } };
      }),
  };
}
