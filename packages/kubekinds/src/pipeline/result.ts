import type { Frame, Manifest, ObjectReference, Span } from "@kubekinds/repository/internal";
import type { Issue } from "@kubekinds/runtime";

/** `"error"`: the file could not be read, so there is no verdict. */
export type Status = "valid" | "invalid" | "skipped" | "error";

/** The second object that an issue involves, and the place in it; or else the template that took a chart's value. */
export interface RelatedPlace extends ObjectReference {
  file: string;
  line: number;
  column: number;
  field: string;
}

export interface LocatedIssue extends Omit<Issue, "rule" | "params" | "value" | "quoted">, Span {
  /** Set if it is not the resource's own file, as when a kustomize patch wrote the field. */
  file?: string;
  related?: RelatedPlace;
}

/** An object, or a file or a document from which no object could be had. */
export interface Resource extends ObjectReference {
  file: string;
  line: number;
  /** The kustomize root or chart that it was rendered from. */
  root?: string;
  /** The line at which the module calls the helper that made it. */
  callLine?: number;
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

export interface Written {
  manifest: Manifest;
  line: number;
}

export interface Result {
  resource: Resource;
  /** Absent for an unused ignore. */
  manifest?: Manifest;
  /** The code frame of one of its issues. It is made on demand, because most reports show none. */
  frame?: (issue: LocatedIssue) => Frame | undefined;
  /** The texts whose comments may ignore one of its issues, and the line in each. For a template, that is its output. */
  written?: (issue: LocatedIssue) => Written[];
}
