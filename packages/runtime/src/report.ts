import type { FeatureGate } from "./feature-gates.js";
import { type CheckOptions, formatField, type Issue, type IssueCode, type PathSegment } from "./issue.js";
import { FIELDS, FULL, SCHEMA } from "./levels.js";
import { MAX_ISSUES, TYPICAL_ISSUE_LENGTH } from "./limits.js";
import type { Path, RuleContext } from "./rule-context.js";
import { describeType, excerpt, show } from "./show.js";

/** Checks any value, and tells whether it is present and has the right JSON types throughout. */
export type Validator = (value: unknown, report: Report) => boolean;

/** A step of a validator. Unlike a rule, it sees the whole report. */
export type Step<T> = (value: T, report: Report) => unknown;

/** A change that the server makes before it validates: at a path, a new value, or undefined to remove the key. */
export type Repair = [path: PathSegment[], value: unknown];

type Details = Pick<Issue, "rule" | "params" | "value" | "quoted">;

/** Room for most paths. Growing a list from nothing would take a third of the time of a whole check. */
const BLANK_PATH: PathSegment[] = ["", "", "", "", "", "", "", "", "", "", "", "", "", ""];

export function segmentsOf(path: Path): readonly PathSegment[] {
  return typeof path !== "string" ? path : path ? path.split(".") : [];
}

/**
 * The state of one pass over one object. Validators move its cursor (`path` and `depth`), and rules see only the
 * `RuleContext` part of it. Paths and messages are built only when something is wrong.
 */
export class Report implements RuleContext {
  issues: Issue[] = [];
  /** The first `depth` segments are the path of the current value. */
  path: PathSegment[] = BLANK_PATH.slice();
  depth = 0;
  /** The objects and lists down to this depth hold a value of the wrong type, so their rules do not run. */
  misshapenDepth = 0;
  /** Objects and lists entered so far. */
  visited = 0;
  // These are only declared: a field that starts as undefined is set twice, and V8 then checks its type at every read.
  declare level: number;
  declare readonly release: number;
  declare readonly root: unknown;
  declare options: CheckOptions;
  /** Values are read as a custom resource's, not decoded into Go structs. */
  declare custom: boolean;
  source: Issue["source"] = "apiserver";
  /** Messages leave out the values found. */
  secret = false;
  /** Inside a CRD's inlined copy of a shared type: the newest release whose fields were compared with the CRD's. */
  embeddedRelease = 0;
  /** What has been noted for the issue that is reported next. */
  details: Details | undefined;
  repairs: Repair[] | undefined;
  /** The values that defaults have added, in this pass and those before it. */
  defaulted = 0;
  /** The pass is that of `toTyped` or of a server: every value is decoded, and a null field is a repair in a built-in type too. */
  parsing = false;
  /** What would be a repeat if it were reported: a field, alone or followed by a code or a message. */
  explained: Set<string> | undefined;
  /** The unknown fields that resemble no known one, and so may be at the wrong indentation. */
  strayFields: Issue[] | undefined;
  /** What CEL rules have spent, of the budget that the server allows one object. */
  celCost = 0;
  /**
   * How many errors and warnings have been kept, and how many issues left out after MAX_ISSUES of either. `refusedBy` is
   * the source of the errors left out, if there are any.
   */
  tally: { error: number; warning: number; omitted: number; refusedBy?: Issue["source"] } | undefined;

  constructor(root: unknown, options: CheckOptions, release: number, custom: boolean) {
    this.root = root;
    this.options = options;
    this.release = release;
    this.custom = custom;
    this.level = options.level === "schema" ? SCHEMA : options.partial ? FIELDS : FULL;
  }

  enabled(gate: FeatureGate): boolean {
    return this.options.featureGates?.[gate[0]] ?? this.release >= (gate[1] ?? Infinity);
  }

  pathTo(path: Path): PathSegment[] {
    return this.path.slice(0, this.depth).concat(segmentsOf(path));
  }

  error(code: IssueCode, relativePath: Path, message: string, severity: Issue["severity"] = "error"): void {
    this.tally ??= { error: 0, warning: 0, omitted: 0 };
    const { tally, explained, source, details } = this;
    this.details = undefined;
    if (code === "required" && this.options.partial) return;
    if (tally[severity] >= MAX_ISSUES) {
      tally.omitted++;
      if (severity === "error" && tally.refusedBy !== "apiserver") tally.refusedBy = source;
      return;
    }
    const path = this.pathTo(relativePath);
    const field = formatField(path);
    if (explained?.has(field) || explained?.has(`${field} ${code}`) || explained?.has(field + message)) return;
    this.explain(field + message);
    tally[severity] += Math.ceil((field.length + message.length) / TYPICAL_ISSUE_LENGTH);
    this.issues.push({ path, field, code, message, severity, source, ...details });
  }

  warn(code: IssueCode, path: Path, message: string): void {
    this.error(code, path, message, "warning");
  }

  /** An error after which nothing more is reported at its field. */
  fault(code: IssueCode, path: Path, message: string): void {
    this.error(code, path, message);
    if (!this.tally?.refusedBy) this.explain(formatField(this.pathTo(path)));
  }

  explain(field: string): void {
    this.explained ??= new Set();
    this.explained.add(field);
  }

  rule(rule: string, params: Issue["params"] = {}): this {
    this.details = { ...this.details, rule, params };
    return this;
  }

  show(value: unknown, isAtFault?: boolean): string {
    if (this.secret) return describeType(value);
    const { details } = this;
    const part = excerpt(value);
    if (part !== undefined)
      this.details = { ...details, ...(isAtFault && { value: part }), quoted: [...(details?.quoted ?? []), part] };
    return show(value);
  }

  found(value: unknown, expected?: string): string {
    return `found ${this.show(value, true)}${expected ? `, but it must ${expected}` : ""}`;
  }

  required(path: Path, when?: string): void {
    this.fault("required", path, when ? `is required ${when}` : "is required");
  }

  invalid(path: Path, value: unknown, expected: string, code: IssueCode = "invalid"): void {
    this.error(code, path, this.found(value, expected));
  }

  forbidden(path: Path, when: string): void {
    this.error("forbidden", path, `must not be set ${when}`);
  }

  within<T>(path: Path, value: T, rule: Step<T>): void {
    const { depth, misshapenDepth } = this;
    if (typeof path === "string" && path && !path.includes(".")) this.path[this.depth++] = path;
    else for (const segment of segmentsOf(path)) this.path[this.depth++] = segment;
    rule(value, this);
    this.depth = depth;
    this.misshapenDepth = misshapenDepth;
  }
}
