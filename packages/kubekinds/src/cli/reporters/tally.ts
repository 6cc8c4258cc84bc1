import type { InputText } from "@kubekinds/repository/internal";
import { deployerOfFile, deployerOfObject } from "@kubekinds/repository/internal/files";
import type { Resource } from "../../pipeline/result.js";
import { ReportLimit } from "./limit.js";
import type { Summary } from "./reporter.js";

export class Tally {
  readonly summary: Summary = { files: 0, valid: 0, invalid: 0, skipped: 0, error: 0, warnings: 0 };
  readonly #files: Set<string> = new Set();
  readonly #limit: ReportLimit = new ReportLimit();
  readonly #countsUnrendered: boolean;

  /** `unrendered` are the texts of a run that does not render. */
  constructor(unrendered?: readonly InputText[]) {
    this.#countsUnrendered = unrendered !== undefined;
    for (const input of unrendered ?? []) this.#addUnrendered(deployerOfFile(input)?.file?.kind);
  }

  #addUnrendered(kind: string | null | undefined): void {
    const { summary } = this;
    if (kind) summary.unrendered = { ...summary.unrendered, [kind]: (summary.unrendered?.[kind] ?? 0) + 1 };
  }

  /** Counts the resource, and takes from it the issues that are past the limits of a report. */
  add(resource: Resource): void {
    const { summary } = this;
    if (this.#countsUnrendered && deployerOfObject(resource)) this.#addUnrendered(resource.kind);
    const unchecked = resource.issues.filter(({ code, severity }) => code === "unchecked" && severity === "error");
    if (unchecked.length > 0) summary.unchecked = (summary.unchecked ?? 0) + unchecked.length;
    summary.files = this.#files.add(resource.file).size;
    summary[resource.status]++;
    summary.warnings += resource.issues.filter(({ severity }) => severity === "warning").length;
    this.#limit.apply(resource);
    for (const key of ["omitted", "ignored"] as const)
      if (resource[key]) summary[key] = (summary[key] ?? 0) + resource[key];
  }
}
