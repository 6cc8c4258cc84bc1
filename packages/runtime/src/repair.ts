import { LimitError, MAX_DEFAULTED } from "./limits.js";
import { type Fields, ownValue, setOwn } from "./plain.js";
import type { Repair, Report } from "./report.js";
import type { Path } from "./rule-context.js";

/** Defaults may hold defaults, so a small CRD can make a huge object. */
export function countDefaulted(report: Report): void {
  if (++report.defaulted > MAX_DEFAULTED) throw new LimitError(`gets more than ${MAX_DEFAULTED} values from defaults`);
}

/** Notes a change at a path. Rules around it do not run in this pass, since the next one sees the changed value. */
export function repair(report: Report, value: unknown, path: Path = ""): false {
  if (report.custom && value !== undefined) countDefaulted(report);
  report.repairs ??= [];
  report.repairs.push([report.pathTo(path), value]);
  report.misshapenDepth = report.depth + (path ? 1 : 0);
  return false;
}

/** Copies only the objects and lists on the way to a change. */
export function applyRepairs(root: unknown, repairs: readonly Repair[]): unknown {
  const copies = new Set<unknown>();
  const holder: Fields = { root };
  for (const [path, value] of repairs) {
    let parent = holder;
    let key = "root";
    for (const segment of path) {
      let child = ownValue(parent, key) as Fields;
      if (!copies.has(child)) {
        child = (Array.isArray(child) ? [...child] : { ...child }) as Fields;
        copies.add(child);
        setOwn(parent, key, child);
      }
      parent = child;
      key = String(segment);
    }
    if (value === undefined) delete parent[key];
    else setOwn(parent, key, value);
  }
  return holder.root;
}
