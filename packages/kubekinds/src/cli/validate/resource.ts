import type { Issue } from "@kubekinds/runtime";
import type { Position } from "@kubekinds/yaml/internal";

/** `"error"`: the file could not be read, so there is no verdict. */
export type Status = "valid" | "invalid" | "skipped" | "error";

export interface LocatedIssue extends Issue, Position {}

/** An object, or a file or a document from which no object could be had. */
export interface Resource {
  file: string;
  line: number;
  apiVersion: string | null;
  kind: string | null;
  name: string | null;
  namespace: string | null;
  status: Status;
  /** Why it is skipped, or why it could not be read. */
  reason?: string;
  issues: LocatedIssue[];
}

export interface Summary extends Record<Status, number> {
  files: number;
  warnings: number;
}

export interface Frame {
  lines: { line: number; text: string }[];
  /** The part of the last line to underline, counted from 0. */
  start: number;
  length: number;
}

export interface Result {
  resource: Resource;
  /** The code frame of the issue at an index. It is made on demand, because only one reporter shows frames. */
  frame?: (index: number) => Frame | undefined;
}

/** Both methods return the text to print. */
export interface Reporter {
  add(result: Result): string;
  finish(summary: Summary): string;
}
