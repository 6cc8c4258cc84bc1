// A valid value need not have its TypeScript type: the server takes null for an absent field, and ignores the status of
// a custom resource. parse() closes that gap as the server does.

import { DECODE } from "./levels.js";
import { toPlain, valueAt } from "./plain.js";
import { NEWEST_RELEASE } from "./release.js";
import { applyRepairs } from "./repair.js";
import { type Repair, Report, type Step } from "./report.js";

function holdsNull(value: unknown): boolean {
  if (typeof value !== "object") return false;
  for (const key in value) if (holdsNull(value[key as never])) return true;
  return value === null;
}

/** The value without the nulls that the server drops, and without a status that cannot be decoded. Never changes it. */
export function toTyped(value: unknown, check: Step<unknown>, custom: boolean): unknown {
  if (!custom && !holdsNull(value)) return value;
  const report = new Report(value, { unknownFields: "ignore" }, NEWEST_RELEASE, custom);
  report.level = DECODE;
  report.parsing = true;
  check(value, report);
  const repairs = (report.repairs ?? [])
    .filter(([path]) => valueAt(value, path) === null)
    .map(([path, replacement]): Repair => [path, toPlain(replacement)]);
  for (const { code, path } of report.issues) {
    // A List has its items' statuses.
    const status = path.slice(0, path[0] === "items" ? 3 : 1);
    if (code === "type" && status.at(-1) === "status") repairs.push([status, undefined]);
  }
  return applyRepairs(value, repairs);
}
