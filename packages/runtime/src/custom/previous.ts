// On an update, pairs the value in hand with its previous self: for rules on oldSelf, and because the server excuses
// a fault in a value that has not changed.
import type { IssueCode, PathSegment } from "../issue.js";
import { type Fields, isObject, ownValue } from "../plain.js";
import type { Path, Report, Validator } from "../report.js";
import { run } from "../run.js";
import { canonical, itemIdentity } from "./canonical.js";

interface Previous {
  root: unknown;
  /** It repeats an item of some set or map list, so the server lets the new object do so anywhere. */
  hasRepeats: boolean;
  /** The keys of the new object's map lists. */
  listKeys: Map<unknown, readonly string[]>;
  /** The items of its own map lists, by identity. */
  indexes: Map<unknown[], Map<string, unknown>>;
  /** Whether its other lists are unchanged. */
  verdicts: Map<unknown, boolean>;
}

export const REPEAT = "as an earlier item; each must be different";
const EXCUSED = " (allowed only because it is unchanged)";

const previousOf = new WeakMap<Report, Previous>();

export function previousIn(report: Report): Previous | undefined {
  return report.options.previous == null ? undefined : previousOf.get(report);
}

/** Checks a custom resource. The previous object gets its defaults too. */
export function withPrevious(value: unknown, report: Report, validator: Validator): boolean {
  const { previous } = report.options;
  if (previous == null || report.depth > 0) return validator(value, report);
  const { root, issues } = run(previous, validator, undefined, true);
  const hasRepeats = issues.some(({ message }) => message.endsWith(REPEAT));
  previousOf.set(report, { root, hasRepeats, listKeys: new Map(), indexes: new Map(), verdicts: new Map() });
  const fits = validator(value, report);
  for (const issue of report.repairs ? [] : report.issues) {
    if (issue.code === "type" && issue.path[0] !== "metadata" && isUnchanged(report, issue.path)) {
      issue.severity = "warning";
      issue.message += EXCUSED;
    }
  }
  return fits;
}

/** Notes the keys by which the items of a list are paired with their previous selves. */
export function pairedBy(value: unknown, report: Report, keys: readonly string[]): true {
  previousIn(report)?.listKeys.set(value, keys);
  return true;
}

/** The new and old values at a path, or at the first list on the way whose items cannot be paired. */
function pairAt(previous: Previous, root: unknown, path: PathSegment[]): [now: unknown, old: unknown, exact: boolean] {
  let [now, old] = [root, previous.root];
  for (const segment of path) {
    const keys = previous.listKeys.get(now);
    if (typeof segment === "number" && !keys) return [now, old, false];
    now = (now as Fields | undefined)?.[segment];
    if (!keys) old = isObject(old) ? ownValue(old, segment as string) : undefined;
    else if (!Array.isArray(old)) old = undefined;
    else {
      const index =
        previous.indexes.get(old) ?? new Map(old.toReversed().map((item) => [itemIdentity(item, keys), item]));
      previous.indexes.set(old, index);
      old = index.get(itemIdentity(now, keys));
    }
  }
  return [now, old, true];
}

export function oldSelf(report: Report): unknown {
  const previous = previousIn(report);
  const [, old, exact] = previous ? pairAt(previous, report.root, report.pathTo("")) : [];
  return exact ? old : undefined;
}

/** Of the value in hand, unless a path is given. A whole resource never counts as unchanged. */
export function isUnchanged(report: Report, path?: PathSegment[]): boolean {
  const previous = previousIn(report);
  if (!previous || (path?.length ?? report.depth) === 0) return false;
  const [now, old, exact] = pairAt(previous, report.root, path ?? report.pathTo(""));
  if (exact || !Array.isArray(old)) return exact && canonical(now) === canonical(old);
  // Every faulty item of the list asks this.
  const verdict = previous.verdicts.get(old) ?? canonical(now) === canonical(old);
  previous.verdicts.set(old, verdict);
  return verdict;
}

/** Reports an error about the value in hand, or only a warning if it is unchanged. Tells whether it was excused. */
export function excusable(report: Report, code: IssueCode, path: Path, message: string): boolean {
  const excused = isUnchanged(report);
  if (excused) report.warn(code, path, message + EXCUSED);
  else report.error(code, path, message);
  return excused;
}
