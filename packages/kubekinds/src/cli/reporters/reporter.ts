import type { Result, Status } from "../../pipeline/result.js";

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
