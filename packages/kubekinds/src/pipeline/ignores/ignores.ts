import type { Manifest } from "@kubekinds/repository/internal";
import type { LocatedIssue, Resource, Written } from "../result.js";

/** An ignore that no issue needed, at the line where it is written. */
export interface UnusedIgnore {
  file: string;
  line: number;
  message: string;
}

/** An issue with all that an ignore may go by. */
export interface Candidate {
  issue: LocatedIssue;
  resource: Resource;
  written: Written | undefined;
}

/** One way to accept issues: rules, comments or a baseline. */
export interface Ignores {
  /** Called for every object, before `accepts` is for its issues. */
  visit?(manifest: Manifest, resource: Resource): void;
  accepts(candidate: Candidate): boolean;
  /** Called once, after the last object. */
  unused(): Iterable<UnusedIgnore>;
}
