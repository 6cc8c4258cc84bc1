import type { FeatureGate } from "./feature-gates.js";
import { type CheckOptions, formatField, type Issue, type IssueCode, type PathSegment } from "./issue.js";
import { type Fields, ownValue } from "./plain.js";
import type { Path, RuleContext } from "./rule-context.js";
import { show, sortOf } from "./show.js";

/** Checks any value, and tells whether it is present and of the right shape. */
export type Validator = (value: unknown, report: Report) => boolean;

/** A step of a validator. Unlike a rule, it sees the whole report. */
export type Step<T> = (value: T, report: Report) => unknown;

// How deeply values are checked. Each level adds to the one before it.
/** Unknown fields. */
export const NAMES = -1;
/** Types, and the formats that decoding needs. */
export const DECODE = 0;
/** Required fields, enums and a CRD's bounds. */
export const SCHEMA = 1;
/** Constraints on single fields. It is all that can be said of a patch. */
export const FIELDS = 1.5;
/** Every rule. */
export const FULL = 2;

/** A change that the server makes before it validates: at a path, a new value, or undefined to remove the key. */
export type Repair = [path: PathSegment[], value: unknown];

/** Room for most paths. Growing a list from nothing would take a third of the time of a whole check. */
const BLANK_PATH: PathSegment[] = ["", "", "", "", "", "", "", "", "", "", "", "", "", ""];

/** The state of one pass over one object. Paths and messages are built only when something is wrong. */
export class Report implements RuleContext {
  issues: Issue[] = [];
  /** The first `depth` segments are the path of the value in hand. */
  path: PathSegment[] = BLANK_PATH.slice();
  depth = 0;
  /** The objects and lists down to this depth hold something of the wrong shape, so their rules do not run. */
  misshapenDepth = 0;
  visited = 0;
  level: number;
  source: Issue["source"] = "apiserver";
  /** Messages leave out the values found. */
  secret = false;
  /** Inside a CRD's inlined copy of a shared type: the newest release whose fields were compared with the CRD's. */
  embeddedRelease = 0;
  repairs: Repair[] | undefined;
  /** Fields that already have an issue which any further one would only repeat. */
  explained: Set<string> | undefined;
  /** What CEL rules have spent, of the budget that the server allows one object. */
  celCost = 0;

  constructor(
    readonly root: unknown,
    public options: CheckOptions,
    /** The minor version checked against: 34 for Kubernetes 1.34. */
    readonly release: number,
    /** Values are read as a custom resource's, not decoded into Go structs. */
    public custom: boolean,
  ) {
    this.level = options.level === "schema" ? SCHEMA : options.partial ? FIELDS : FULL;
  }

  get old(): unknown {
    return this.pathTo("").reduce((parent, key) => ownValue(parent as Fields, key as string), this.options.previous);
  }

  enabled(gate: FeatureGate): boolean {
    return this.options.featureGates?.[gate[0]] ?? this.release >= (gate[1] ?? Infinity);
  }

  pathTo(path: Path): PathSegment[] {
    return this.path.slice(0, this.depth).concat(typeof path !== "string" ? path : path ? path.split(".") : []);
  }

  error(code: IssueCode, path: Path, message: string, severity: Issue["severity"] = "error"): void {
    if (code === "required" && this.options.partial) return;
    const fullPath = this.pathTo(path);
    const field = formatField(fullPath);
    if (this.explained?.has(field) || this.explained?.has(field + message)) return;
    this.explain(field + message);
    this.issues.push({ path: fullPath, field, code, message, severity, source: this.source });
  }

  warn(code: IssueCode, path: Path, message: string): void {
    this.error(code, path, message, "warning");
  }

  /** An error that stands alone: nothing more is reported at its field. */
  fault(code: IssueCode, path: Path, message: string): void {
    this.error(code, path, message);
    this.explain(formatField(this.pathTo(path)));
  }

  explain(field: string): void {
    this.explained ??= new Set();
    this.explained.add(field);
  }

  show(value: unknown): string {
    return this.secret ? sortOf(value) : show(value);
  }

  /** `when` completes "is required …". */
  required(path: Path, when?: string): void {
    this.fault("required", path, when ? `is required ${when}` : "is required");
  }

  /** `expected` completes "found X, but it must …". */
  invalid(path: Path, value: unknown, expected: string, code: IssueCode = "invalid"): void {
    this.error(code, path, `found ${this.show(value)}, but it must ${expected}`);
  }

  /** `when` completes "must not be set …". */
  forbidden(path: Path, when: string): void {
    this.error("forbidden", path, `must not be set ${when}`);
  }

  /** Runs a rule or a validator on a value that lies below the one in hand. */
  within<T>(path: Path, value: T, rule: Step<T>): void {
    const { depth, misshapenDepth } = this;
    if (typeof path === "string" && path && !path.includes(".")) this.path[this.depth++] = path;
    else
      for (const segment of typeof path !== "string" ? path : path ? path.split(".") : [])
        this.path[this.depth++] = segment;
    rule(value, this);
    this.depth = depth;
    this.misshapenDepth = misshapenDepth;
  }

  asController<T>(value: T, rule: Step<T>): void {
    const { source } = this;
    this.source = "controller";
    rule(value, this);
    this.source = source;
  }
}
