import type { InputText } from "@kubekinds/repository/internal";
import { deployerOfFile, deployerOfObject } from "@kubekinds/repository/internal/files";
import type { Resource, Result, Status } from "../../pipeline/result.js";

export interface Summary extends Record<Status, number> {
  files: number;
  warnings: number;
  /** The issues that are past the limits of a report. */
  omitted?: number;
  /** The issues that an ignore or the baseline accepts. */
  ignored?: number;
  /** The errors about what could not be checked, such as a root that was not built. */
  unchecked?: number;
  /** In a run that does not render: the files and objects that ask for rendering, by kind. */
  unrendered?: Record<string, number>;
}

/** Both methods return the text to print. */
export interface Reporter {
  add(result: Result): string;
  finish(summary: Summary): string;
}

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
  add({ resource, manifest }: Result): void {
    const { summary } = this;
    if (this.#countsUnrendered && deployerOfObject(resource)) this.#addUnrendered(resource.kind);
    const unchecked = resource.issues.filter(({ code, severity }) => code === "unchecked" && severity === "error");
    if (unchecked.length > 0) summary.unchecked = (summary.unchecked ?? 0) + unchecked.length;
    summary.files = this.#files.add(manifest?.input.module ? manifest.input.name : resource.file).size;
    summary[resource.status]++;
    summary.warnings += resource.issues.filter(({ severity }) => severity === "warning").length;
    this.#limit.apply(resource);
    for (const key of ["omitted", "ignored"] as const)
      if (resource[key]) summary[key] = (summary[key] ?? 0) + resource[key];
  }
}

export const MAX_REPORTED_ISSUES = 10_000;
/** Of the fields and messages of those issues. */
export const MAX_REPORTED_CHARACTERS = 2_000_000;

/** Bounds the size of a report. Past the limits, an invalid object still keeps one error, to say why it is invalid. */
export class ReportLimit {
  #issues: number = 0;
  #characters: number = 0;

  apply(resource: Resource): void {
    const { issues } = resource;
    const firstError = issues.find(({ severity }) => severity === "error");
    resource.issues = issues.filter((issue) => {
      const isFull = this.#issues >= MAX_REPORTED_ISSUES || this.#characters >= MAX_REPORTED_CHARACTERS;
      this.#issues++;
      this.#characters += issue.field.length + issue.message.length;
      return !isFull || issue === firstError;
    });
    if (resource.issues.length < issues.length) resource.omitted = issues.length - resource.issues.length;
  }
}
