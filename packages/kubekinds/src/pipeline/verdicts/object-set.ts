import type { Issue } from "@kubekinds/runtime";
import type { Path } from "@kubekinds/yaml/internal";
import type { CheckOptions } from "../../check/options.js";
import type { UnknownValues } from "../../check/unknown-values.js";
import type { Subject } from "../objects/subject.js";

/** An issue before it has a position. */
export interface Finding {
  issue: Issue;
  /** The second object that it involves, which need not be in the set. */
  related?: { subject: Subject; path: Readonly<Path> };
}

export interface SetFinding extends Finding {
  subject: Subject;
}

/** What the check of one object alone came to. */
export interface Checked {
  issues: Issue[];
  /** As it was checked, with its `kinds` and its `previous`. */
  options: CheckOptions;
  /** For an object with variables or encrypted values: what it came to, and what of that stands in for the unknown. */
  value?: unknown;
  unknown?: UnknownValues;
}

/** Objects that are applied together. Their issues are known only once all have been added. */
export interface ObjectSet {
  /** To keep the subject is cheap, and to keep the object is not: `subject.read()` gives it again. */
  add(object: unknown, subject: Subject, checked: Checked): void | Promise<void>;
  finish(): Iterable<SetFinding> | Promise<Iterable<SetFinding>>;
}
