// Runs the compiled x-kubernetes-validations of one value, and finds its oldSelf.
import type { IssueCode, PathSegment } from "../issue.js";
import { type Fields, isObject, ownValue } from "../plain.js";
import { FULL, type Report, type Validator } from "../report.js";
import { run } from "../run.js";
import { itemIdentity } from "./structure.js";

type CompiledRules = (
  self: unknown,
  oldSelf: unknown,
  fail: (code: IssueCode, path: PathSegment[], message: string) => void,
) => void;

interface Previous {
  value: unknown;
  /** The items of its map lists, by identity. */
  indexes: Map<unknown[], Map<string, unknown>>;
}

const previousOf = new WeakMap<Report, Previous>();

/** Checks a resource that has rules on oldSelf. The previous object gets its defaults too. */
export function withPrevious(value: unknown, report: Report, validator: Validator): boolean {
  const { previous } = report.options;
  if (previous != null && report.depth === 0) {
    previousOf.set(report, { value: run(previous, validator, { level: "schema" }, true).root, indexes: new Map() });
  }
  return validator(value, report);
}

/** Notes the keys by which the items of the list in hand are paired with their previous selves. */
export function pairedBy(report: Report, keys: readonly string[]): true {
  report.listKeys ??= [];
  report.listKeys[report.depth] = keys;
  return true;
}

function oldSelf(report: Report): unknown {
  const previous = previousOf.get(report);
  if (!previous) return undefined;
  let current = report.root;
  let old = previous.value;
  for (const [depth, segment] of report.pathTo("").entries()) {
    current = (current as Fields)[segment];
    if (typeof segment === "string") {
      old = isObject(old) ? ownValue(old, segment) : undefined;
    } else {
      const keys = report.listKeys?.[depth];
      if (!keys || !Array.isArray(old)) return undefined;
      const index = previous.indexes.get(old) ?? new Map(old.map((item) => [itemIdentity(item, keys), item]));
      previous.indexes.set(old, index);
      old = index.get(itemIdentity(current, keys));
    }
  }
  return old ?? undefined;
}

export function celRules(value: unknown, report: Report, rules: CompiledRules, usesOldSelf?: boolean): true {
  if (report.level !== FULL) return true;
  rules(value, usesOldSelf ? oldSelf(report) : undefined, (code, path, message) => report.error(code, path, message));
  return true;
}

export function uncheckedRule(report: Report, message: string): true {
  if (report.level === FULL) report.warn("unchecked", "", message);
  return true;
}

/** A create drops the status before any rule sees the object. */
export function withoutStatus({ status: _status, ...rest }: Fields): Fields {
  return rest;
}
