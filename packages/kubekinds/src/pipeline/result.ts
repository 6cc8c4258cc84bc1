import type { Issue } from "@kubekinds/runtime";
import type { Subject } from "./objects/subject.js";

/** `"error"`: the file could not be read, so there is no verdict. */
export type Status = "valid" | "invalid" | "skipped" | "error";

/** What tells one object from another. A part that the object lacks is null. */
export interface Identity {
  apiVersion: string | null;
  kind: string | null;
  name: string | null;
  namespace: string | null;
}

/** The second object that an issue involves, and the place in it. */
export interface RelatedPlace extends Identity {
  file: string;
  line: number;
  column: number;
  field: string;
}

/** Lines and columns are counted from 1. The end is just past the last character. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface LocatedIssue extends Issue, Span {
  /** Set if it is not the resource's own file, as when a kustomize patch wrote the field. */
  file?: string;
  related?: RelatedPlace;
}

/** An object, or a file or a document from which no object could be had. */
export interface Resource extends Identity {
  file: string;
  line: number;
  /** The kustomize root or chart that it was rendered from. */
  root?: string;
  /** The path in the `# Source:` comment that Helm put above it. */
  template?: string;
  status: Status;
  /** Why it is skipped, or why it could not be read. */
  reason?: string;
  issues: LocatedIssue[];
  /** How many more issues it has, which are past the limits of a report. */
  omitted?: number;
  /** How many more issues it has, which an ignore or the baseline accepts. */
  ignored?: number;
}

export interface Frame {
  /** Rendered output has no line numbers, because they would not be those of the file that the report names. */
  lines: { line?: number; text: string }[];
  /** The part of the last line to underline, counted from 0. */
  start: number;
  length: number;
}

export interface Written {
  subject: Subject;
  line: number;
}

export interface Result {
  resource: Resource;
  /** False for a file or a document that was passed over for being no manifest. */
  isManifest: boolean;
  /** The code frame of one of its issues. It is made on demand, because only one reporter shows frames. */
  frame?: (issue: LocatedIssue) => Frame | undefined;
  /** The object whose text has one of its issues, and the line there. For a template, that is its output. */
  written?: (issue: LocatedIssue) => Written | undefined;
}
