// Some keys of a strategic merge patch are no fields, but say how to merge (package strategicpatch in apimachinery).
import type { Fields } from "./plain.js";
import { repair } from "./repair.js";
import type { Report } from "./report.js";
import { wrongType } from "./shape/faults.js";
import { ascend, at, descend } from "./shape/object.js";

export const LIST_DIRECTIVE: RegExp = /^\$(retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;

/** Asks for each directive to be removed before the patch is checked, and reports those that are malformed. */
export function removeDirectives(patch: unknown, report: Report): void {
  if (typeof patch !== "object" || !patch) return;
  descend(report);
  for (const key in patch) {
    const value = (patch as Fields)[at(report, Array.isArray(patch) ? Number(key) : key)];
    if (key === "$patch") {
      if (value === "delete" || value === "replace" || value === "merge") repair(report, undefined);
      else report.fault("enum", "", 'must be "delete", "replace" or "merge"');
    } else if (!LIST_DIRECTIVE.test(key)) removeDirectives(value, report);
    else if (Array.isArray(value)) repair(report, undefined);
    else wrongType(value, report, "a list");
  }
  ascend(report);
}
