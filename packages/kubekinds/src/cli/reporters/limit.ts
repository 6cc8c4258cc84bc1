import type { Resource } from "../../pipeline/result.js";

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
