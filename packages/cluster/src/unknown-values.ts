// A value that is known only when the object is applied: a variable, a parameter, or something encrypted. The object holds
// a stand-in there, so that the rest can be checked. An issue is dropped if some value in its place could mend it.

import type { Issue } from "@kubekinds/runtime";
import {
  applyRepairs,
  formatField,
  isObject,
  type PathSegment,
  type Repair,
  valueAt,
} from "@kubekinds/runtime/internal";
import type { CheckOptions } from "./options.js";
import type { Outcome, Request } from "./store/member.js";

type Path = PathSegment[];

export interface Unknown {
  path: Path;
  /** The object holds the first. Each of the others takes its place in turn, while the field wants another JSON type. */
  standIns: readonly unknown[];
  /** The made-up words in a stand-in, all of one length. A rule may quote them at another field. */
  words?: readonly string[] | undefined;
  /** If its type is known, a stand-in of that type. It is checked with in place of the others. */
  typed?: unknown;
}

export type Check = (object: unknown, options: CheckOptions) => Issue[];

export interface Validated extends Pick<Outcome, "unknown" | "previous" | "apply"> {
  /** As it was checked. */
  object: unknown;
  issues: Issue[];
}

const LABELS = /labels|selector/i;

/** The field of each path that leads to this one, from the object itself down to the path. */
function fieldsAlong(path: Readonly<Path>): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => formatField(path.slice(0, length)));
}

export class UnknownValues {
  /** With its stand-ins. */
  readonly object: unknown;
  readonly #fields: Set<string> = new Set();
  /** Those with an unknown value somewhere below them. */
  readonly #ancestors: Set<string> = new Set();
  /** Those that hold an unknown choice, such as a Service's `type`, which decides what else is allowed. */
  readonly #switched: Set<string> = new Set();
  /** Those within two levels above an unknown number, which a rule may compare with another. Not the whole object, for a spec's. */
  readonly #nearNumbers: Set<string> = new Set();
  /** The maps with an unknown key, which may be any that they lack. */
  readonly #openMaps: Set<string> = new Set();
  #hasNames: boolean = false;
  #hasLabels: boolean = false;

  /** `refused` are the fields that have an error. A stand-in there is none of the values that its field allows. */
  constructor(object: unknown, unknowns: readonly Unknown[], refused: ReadonlySet<string> = new Set()) {
    this.object = object;
    for (const { path, standIns } of unknowns) {
      const [standIn] = standIns;
      const along = fieldsAlong(path);
      const field = along.pop() as string;
      this.#fields.add(field);
      for (const ancestor of along) this.#ancestors.add(ancestor);
      const lastKey = path.findLastIndex((segment) => typeof segment === "string");
      const holder = formatField(path.slice(0, lastKey));
      if (typeof standIn === "number")
        for (const near of along.slice(path.length === 2 ? -1 : -2)) this.#nearNumbers.add(near);
      else if (typeof standIn !== "string" || refused.has(field)) this.#switched.add(holder);
      if (standIn === path.at(-1)) this.#openMaps.add(holder);
      this.#hasNames ||= /name$/i.test(field) && field !== "metadata.name";
      this.#hasLabels ||= LABELS.test(field) && !field.startsWith("metadata.");
    }
  }

  /** Whether the path leads to an unknown value, or into one. */
  isAt(path: Readonly<Path>): boolean {
    return fieldsAlong(path).some((field) => this.#fields.has(field));
  }

  hasUnknownKey(map: Readonly<Path>): boolean {
    return this.#openMaps.has(formatField(map));
  }

  /** Whether the issue is about an unknown value, or about a whole that has one, as those of `oneOf` are. */
  isAbout(path: Readonly<Path>, code: string): boolean {
    return this.isAt(path) || (code === "invalid" && this.#ancestors.has(formatField(path)));
  }

  /** For the issue of a rule that reads several fields. */
  mayCause(path: Readonly<Path>, code: string): boolean {
    const along = fieldsAlong(path);
    const field = along.at(-1) as string;
    return (
      this.isAbout(path, code) ||
      this.#ancestors.has(field) ||
      along.some((ancestor) => this.#switched.has(ancestor)) ||
      (code !== "required" && along.slice(-3, -1).some((near) => this.#nearNumbers.has(near))) ||
      (code === "required" && this.hasUnknownKey(path.slice(0, -1))) ||
      (this.#hasNames && code === "not-found") ||
      (this.#hasLabels && LABELS.test(field))
    );
  }
}

const isTyped = ({ typed }: Unknown): boolean => typed !== undefined;

const keyOf = ({ code, field }: Issue): string => `${code} ${field}`;

/** A stand-in of the wrong type would keep the rules of everything above it from running. */
function fitStandIns(
  request: Request,
  options: CheckOptions,
  check: Check,
): Validated & { unknown: UnknownValues; unknowns: readonly Unknown[] } {
  let unknowns = (request.unknowns ?? []).map((each) => (isTyped(each) ? { ...each, standIns: [each.typed] } : each));
  let object = applyRepairs(
    request.read(),
    unknowns.filter(isTyped).map(({ path, typed }): Repair => [path, typed]),
  );
  for (;;) {
    const issues = check(object, options);
    const mistyped = new Set(issues.filter(({ code }) => code === "type").map(({ field }) => field));
    const retried = new Set(
      unknowns.filter(({ path, standIns }) => standIns.length > 1 && mistyped.has(formatField(path))),
    );
    if (retried.size === 0) {
      const refused = new Set(issues.filter(({ severity }) => severity === "error").map(({ field }) => field));
      return { object, issues, unknowns, unknown: new UnknownValues(object, unknowns, refused) };
    }
    object = applyRepairs(
      object,
      [...retried].map(({ path, standIns }): Repair => [path, standIns[1]]),
    );
    unknowns = unknowns.map((each) => (retried.has(each) ? { ...each, standIns: each.standIns.slice(1) } : each));
  }
}

/** For an unknown label of a workload's selector or of its pods: the value that agrees best with the other of the two. */
function agreeingLabel(object: unknown, { path, standIns }: Unknown): Repair | undefined {
  const at = path.findLastIndex(
    (segment, index) => index < path.length - 1 && (segment === "selector" || segment === "template"),
  );
  const spec = valueAt(object, path.slice(0, Math.max(at, 0)));
  const part = path.slice(at, -1).join(".");
  if (!isObject(spec) || !isObject(spec.selector) || !isObject(spec.template)) return undefined;
  // Where the key is what is unknown, or an expression chooses the pods, no one value is best.
  if (spec.selector.matchExpressions || valueAt(object, path) !== standIns[0]) return undefined;
  const key = path.slice(-1);
  if (part === "template.metadata.labels")
    return [path, valueAt(spec.selector.matchLabels ?? spec.selector, key) ?? standIns[0]];
  const isSelected = part === "selector.matchLabels" || (part === "selector" && key[0] !== "matchLabels");
  return isSelected ? [path, valueAt(spec, ["template", "metadata", "labels", ...key]) ?? standIns[0]] : undefined;
}

/** The issues that an object has whatever its unknown values are, though `mayCause` cannot tell so from their places. */
function certainIssues(
  { object, unknown, unknowns }: ReturnType<typeof fitStandIns>,
  options: CheckOptions,
  check: Check,
): Issue[] {
  // What a check of single fields also finds does not depend on any other field.
  const certain = [{ partial: true }, { level: "schema" } as const]
    .flatMap((narrower) => check(object, { ...options, ...narrower }))
    .filter(({ path, code }) => !unknown.isAbout(path, code));
  let agreed = object;
  const others = unknowns.filter((each) => {
    const repair = agreeingLabel(agreed, each);
    if (repair) agreed = applyRepairs(agreed, [repair]);
    return !repair;
  });
  if (agreed === object) return certain;
  const rest = new UnknownValues(agreed, others);
  const remaining = check(agreed, options).filter(({ path }) => LABELS.test(formatField(path)));
  return [...certain, ...remaining.filter(({ path, code }) => !unknown.isAt(path) && !rest.mayCause(path, code))];
}

/** Checks a request's object, as a change if another was applied `before` it. Either may hold stand-ins. */
export function validateWithUnknowns(
  request: Request,
  before: Request | undefined,
  options: CheckOptions,
  check: Check,
): Validated {
  const { apply } = options;
  const asChangeTo = (previous: Request | undefined): CheckOptions =>
    previous ? { ...options, previous: previous.read() } : options;
  if (!request.unknowns?.length && !before?.unknowns?.length) {
    const object = request.read();
    return { object, previous: before, apply, issues: check(object, asChangeTo(before)) };
  }
  const asCreate = { ...options, previous: undefined, apply: undefined };
  const earlier = before?.unknowns?.length ? fitStandIns(before, asCreate, check) : undefined;
  const previous = earlier ? { read: () => earlier.object } : before;
  const fitted = fitStandIns(request, asChangeTo(previous), check);
  const { object, unknown, unknowns } = fitted;
  const words = new Set(unknowns.flatMap((each) => each.words ?? []));
  const ofCreate = earlier && new Set(check(object, { ...options, previous: undefined }).map(keyOf));
  const typed = new Map(unknowns.filter(isTyped).map((each) => [`type ${formatField(each.path)}`, each.typed]));
  const issues = fitted.issues
    .filter(
      (issue) =>
        !quotesAny(issue, words) && (ofCreate?.has(keyOf(issue)) || !earlier?.unknown.mayCause(issue.path, issue.code)),
    )
    .map((issue) => (typed.has(keyOf(issue)) ? withoutStandIn(issue, typed.get(keyOf(issue))) : issue));
  const doubtful = new Set(issues.filter((each) => !typed.has(keyOf(each)) && unknown.mayCause(each.path, each.code)));
  const certain = new Set(doubtful.size > 0 ? certainIssues(fitted, asCreate, check).map(keyOf) : []);
  return {
    object,
    unknown,
    previous,
    apply,
    issues: issues.filter((issue) => !doubtful.has(issue) || certain.has(keyOf(issue))),
  };
}

function withoutStandIn(issue: Issue, standIn: unknown): Issue {
  return typeof standIn === "object" ? issue : { ...issue, message: issue.message.replaceAll(String(standIn), "•••") };
}

/** Every word has the same length, so each place in a value takes one look-up. */
function quotesAny({ quoted = [] }: Issue, words: ReadonlySet<string>): boolean {
  const [{ length } = ""] = words;
  return (
    length > 0 &&
    quoted.map(String).some((text) => text.split("").some((_, at) => words.has(text.slice(at, at + length))))
  );
}
