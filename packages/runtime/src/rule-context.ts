import type { FeatureGate } from "./feature-gates.js";
import type { Issue, IssueCode, PathSegment } from "./issue.js";

/** Relative to the value being checked. A string is split at its dots, so a key that the user chose goes in a list. */
export type Path = string | readonly PathSegment[];

/** All that a rule may know and do. Every path is relative to the value that the rule was given. */
export interface RuleContext {
  /** The minor version checked against: 34 for Kubernetes 1.34. */
  readonly release: number;
  /** Whether a feature gate is on: as `options.featureGates` says, or else by the release's default. */
  enabled(gate: FeatureGate): boolean;

  error(code: IssueCode, path: Path, message: string): void;
  warn(code: IssueCode, path: Path, message: string): void;
  /** Reports "is required", followed by `when`. Nothing more is reported at that field. */
  required(path: Path, when?: string): void;
  /** Reports "found VALUE, but it must EXPECTED". */
  invalid(path: Path, value: unknown, expected: string, code?: IssueCode): void;
  /** Reports "must not be set WHEN". */
  forbidden(path: Path, when: string): void;

  // These three note data for the next issue, so each is called only on the way to reporting one.
  /** Names the rule that is broken: `context.rule("maximum", { limit }).invalid(…)`. */
  rule(name: string, params?: Issue["params"]): RuleContext;
  /** A value of the object's as a message must quote it: shortened, or only its type if it is secret. */
  show(value: unknown, isAtFault?: boolean): string;
  /** "found VALUE" for the value at fault, and then ", but it must EXPECTED" if that is given. */
  found(value: unknown, expected?: string): string;

  /** Runs a rule on a value further down, so that the rule's paths start there. */
  within<T>(path: Path, value: T, rule: Rule<T>): void;
}

/** Checks a value whose JSON types are right. */
export type Rule<T> = (value: T, context: RuleContext) => unknown;

/** A rule on a scalar, which can also report at a path below the current value. */
export type Format<T = string> = (value: T, context: RuleContext, path?: Path) => void;

/**
 * A value as rules see it. Any field may be absent or null, and an enum may hold any string. Lists and maps hold no
 * nulls.
 */
export type Wire<T> = T extends string
  ? string
  : T extends readonly (infer Item)[]
    ? Wire<Item>[]
    : T extends object
      ? string extends keyof T
        ? { [K in keyof T]: Wire<T[K]> }
        : { [K in keyof T]?: Wire<Exclude<T[K], null | undefined>> | null }
      : T;
