import type { Resource } from "../../pipeline/result.js";
import { ReportLimit } from "./limit.js";
import type { Summary } from "./reporter.js";

export class Tally {
  readonly summary: Summary = { files: 0, valid: 0, invalid: 0, skipped: 0, error: 0, warnings: 0 };
  readonly #files: Set<string> = new Set();
  readonly #limit: ReportLimit = new ReportLimit();

  /** Counts the resource, and takes from it the issues that are past the limits of a report. */
  add(resource: Resource): void {
    const { summary } = this;
    summary.files = this.#files.add(resource.file).size;
    summary[resource.status]++;
    summary.warnings += resource.issues.filter(({ severity }) => severity === "warning").length;
    this.#limit.apply(resource);
    for (const key of ["omitted", "ignored"] as const)
      if (resource[key]) summary[key] = (summary[key] ?? 0) + resource[key];
  }
}
