// On an update, finds the previous version of the current value. Rules on oldSelf need it, and so does ratcheting: the
// server lets a fault pass in a value that has not changed.

import type { IssueCode, PathSegment } from "../issue.js";
import { type Fields, isObject, ownValue } from "../plain.js";
import type { Report, Validator } from "../report.js";
import type { Path } from "../rule-context.js";
import { run } from "../run.js";
import { canonical, itemIdentity } from "./canonical.js";
import { checkStatusWrite } from "./status.js";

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

const RATCHETED = " (allowed only because it is unchanged)";

const previousOf = new WeakMap<Report, Previous>();

export function previousIn(report: Report): Previous | undefined {
  return report.options.previous == null ? undefined : previousOf.get(report);
}

function holdsFields(value: unknown): boolean {
  return Array.isArray(value) ? value.some(holdsFields) : isObject(value) && Object.keys(value).length > 0;
}

/** Checks a custom resource, or a write to its status. */
export function withPrevious(value: unknown, report: Report, validator: Validator): boolean {
  // A server's decoder also fills in the defaults of a status, which a check passes over.
  if ("decodesStatus" in report.options) report.parsing = true;
  if (!report.options.subresource || report.depth > 0 || !isObject(value)) return checkUpdate(value, report, validator);
  return checkStatusWrite(value, report, (object, trial) => checkUpdate(object, trial, validator));
}

/** The previous object gets its defaults too. */
function checkUpdate(value: unknown, report: Report, validator: Validator): boolean {
  const { previous, subresource } = report.options;
  if (previous == null || report.depth > 0) return validator(value, report);
  const { root, issues } = run(previous, validator, { subresource }, true);
  const hasRepeats = issues.some(
    ({ code, path, severity, source }) =>
      code === "duplicate" && severity === "error" && source === "apiserver" && path[0] !== "metadata",
  );
  previousOf.set(report, { root, hasRepeats, listKeys: new Map(), indexes: new Map(), verdicts: new Map() });
  const fits = validator(value, report);
  for (const issue of report.repairs ? [] : report.issues) {
    if (issue.code !== "type" || issue.path[0] === "metadata" || !isUnchanged(report, issue.path)) continue;
    // The fields of an object in the wrong place are unknown, and those are never ratcheted.
    if (!holdsFields(issue.path.reduce((parent, key) => (parent as Fields | undefined)?.[key], value))) {
      issue.severity = "warning";
      issue.message += RATCHETED;
    }
  }
  return fits;
}

/** Notes the keys by which the items of a list are paired with their previous selves. */
export function pairedBy(value: unknown, report: Report, keys: readonly string[]): true {
  previousIn(report)?.listKeys.set(value, keys);
  return true;
}

/** An item that lacks one of the keys has no previous self. */
function oldItem(previous: Previous, item: unknown, oldList: unknown, keys: readonly string[]): unknown {
  if (!Array.isArray(oldList) || !isObject(item) || keys.some((key) => ownValue(item, key) == null)) return undefined;
  const index =
    previous.indexes.get(oldList) ?? new Map(oldList.toReversed().map((old) => [itemIdentity(old, keys), old]));
  previous.indexes.set(oldList, index);
  return index.get(itemIdentity(item, keys));
}

/** The new and old values at a path, or at the first list on the way whose items cannot be paired. */
function pairAt(previous: Previous, root: unknown, path: PathSegment[]): [now: unknown, old: unknown, exact: boolean] {
  let [now, old] = [root, previous.root];
  for (const segment of path) {
    const keys = previous.listKeys.get(now);
    if (typeof segment === "number" && !keys) return [now, old, false];
    now = (now as Fields | undefined)?.[segment];
    if (keys) old = oldItem(previous, now, old, keys);
    else old = isObject(old) ? ownValue(old, segment as string) : undefined;
  }
  return [now, old, true];
}

/** The order of a map list does not count. */
function isSame(previous: Previous, now: unknown, old: unknown): boolean {
  if (isObject(now) && isObject(old)) {
    return Object.keys({ ...now, ...old }).every((key) => isSame(previous, ownValue(now, key), ownValue(old, key)));
  }
  if (!Array.isArray(now) || !Array.isArray(old)) return canonical(now) === canonical(old);
  const keys = previous.listKeys.get(now);
  if (keys)
    return now.length === old.length && now.every((item) => isSame(previous, item, oldItem(previous, item, old, keys)));
  // Every faulty item of the list asks this.
  const verdict = previous.verdicts.get(old) ?? canonical(now) === canonical(old);
  previous.verdicts.set(old, verdict);
  return verdict;
}

export function oldSelf(report: Report): unknown {
  const previous = previousIn(report);
  const [, old, exact] = previous ? pairAt(previous, report.root, report.pathTo("")) : [];
  return exact ? old : undefined;
}

/** Whether the value at a path, or else the current one, equals its previous version. A whole resource never does. */
export function isUnchanged(report: Report, path?: PathSegment[]): boolean {
  const previous = previousIn(report);
  if (!previous || (path?.length ?? report.depth) === 0) return false;
  const [now, old] = pairAt(previous, report.root, path ?? report.pathTo(""));
  return isSame(previous, now, old);
}

/** Reports an error in the current value, or only a warning if the value is unchanged. Tells whether it is. */
export function reportRatcheted(report: Report, code: IssueCode, path: Path, message: string): boolean {
  const unchanged = isUnchanged(report);
  if (unchanged) report.warn(code, path, message + RATCHETED);
  else report.error(code, path, message);
  return unchanged;
}
