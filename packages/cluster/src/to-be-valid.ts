// A matcher for vitest and Jest. What has no verdict fails it under `.not` too, so that no test passes by a slip.

import type { Issue } from "@kubekinds/runtime";
import {
  classOf,
  describeType,
  didYouMean,
  formatField,
  isObject,
  type Listed,
  nearest,
  show,
} from "@kubekinds/runtime/internal";
import { textAt } from "./field-patterns.js";
import { kindClassOf } from "./kinds/instances.js";
import type { ToBeValidOptions } from "./matcher-types.js";
import { type CheckAllOptions, isIterable, type SetIssue, unpack } from "./objects.js";
import type { CheckOptions } from "./options.js";
import { quietly } from "./validate.js";
import { describeObject, printable, wordIssue } from "./wording.js";

export type { ToBeValidOptions };

/** For `expect.extend`. */
export type Matchers = {
  toBeValid(this: object, received: unknown, options?: ToBeValidOptions): { pass: boolean; message(): string };
};

interface Checks {
  check(value: unknown, options?: CheckOptions): Issue[];
  checkAll(objects: Iterable<unknown>, options?: CheckAllOptions): SetIssue[][];
}

/** An issue, and the object that has it. The path is that of the object in what the test gave. */
interface Found extends Listed {
  issue: SetIssue;
}

/** The least that each option says anything of. A part of an object, such as a PodSpec, is less than an object. */
const NEEDS: Record<keyof ToBeValidOptions, "part" | "object" | "set"> = {
  featureGates: "part",
  kinds: "part",
  kubernetesVersion: "part",
  level: "part",
  partial: "part",
  unknownFields: "part",
  apply: "object",
  fieldManager: "object",
  forceConflicts: "object",
  previous: "object",
  subresource: "object",
  context: "set",
  namespace: "set",
  podSecurity: "set",
  references: "set",
};

function givenIn(options: ToBeValidOptions): (keyof ToBeValidOptions)[] {
  return (Object.keys(options) as (keyof ToBeValidOptions)[]).filter((key) => options[key] !== undefined);
}

const isPart = (value: unknown): boolean => !!classOf(value) && !kindClassOf(value);

/** A test runner checks no types, and an option that went unheeded would let a test pass. */
function optionsProblem(options: ToBeValidOptions, received: unknown): string | undefined {
  if (!isObject(options as unknown))
    return `toBeValid takes an object of options, but was given ${describeType(options)}`;
  for (const key of givenIn(options)) {
    if (!Object.hasOwn(NEEDS, key))
      return `toBeValid has no option ${show(key)}${didYouMean(nearest(key, Object.keys(NEEDS)))}`;
    if (NEEDS[key] !== "part" && isPart(received))
      return `the option ${key} needs a whole object, but toBeValid was given a part of one`;
  }
}

/** As in what a module exports: lists may be nested, and `isProduction && budget` may be false. */
function flatten(value: unknown, path: Listed["path"] = [], around: unknown[] = []): Listed[] {
  if (!isIterable(value) || around.includes(value)) return [{ value, path }];
  return [...(value instanceof Map ? value.values() : value)].flatMap((item, index) =>
    item == null || item === false ? [] : flatten(item, [...path, index], [...around, value]),
  );
}

function issuesOfOne(value: unknown, options: ToBeValidOptions, { check, checkAll }: Checks): SetIssue[] {
  if (isPart(value)) return classOf(value)?.check(value, options) ?? [];
  const { previous } = options;
  if (!isIterable(previous) && givenIn(options).every((key) => NEEDS[key] !== "set")) return check(value, options);
  return checkAll([value], { ...options, previous: isIterable(previous) ? previous : [previous] }).flat();
}

/** Gives each issue of a List to its item. */
function withObjects(issues: SetIssue[], value: unknown, base: Listed["path"]): Found[] {
  const items = new Map(unpack(value).map((item) => [String(item.path), item]));
  return issues.map((issue) => {
    const owners = issue.path.map((_, index) => items.get(String(issue.path.slice(0, index + 1))));
    const owner = owners.findLast(Boolean) ?? { value, path: [] };
    const field = formatField(issue.path.slice(owner.path.length));
    return { value: owner.value, path: [...base, ...owner.path], issue: { ...issue, field } };
  });
}

function nameOf(value: unknown): string {
  const [namespace, name] = ["namespace", "name"].map((key) => quietly(() => textAt(value, "metadata", key)));
  return describeObject({ kind: quietly(() => textAt(value, "kind")), namespace, name });
}

function describeFound({ value, path, issue }: Found, places: Record<"objects" | "context", Listed[]>): string {
  const heading = [formatField(path), issue.severity, nameOf(value)].filter(Boolean).join(" ");
  const text = wordIssue(issue, (related) =>
    formatField([related.in, ...(places[related.in][related.index]?.path ?? []), ...related.path]),
  );
  return `\n\n${printable(heading)}\n  ${printable(text)}`;
}

function isUndecided({ issue: { code, field } }: Found): boolean {
  // What does not say its kind, such as a promise that was not awaited, has not been checked as anything.
  const hasNoKind = (code === "required" || code === "type") && (field === "apiVersion" || field === "kind");
  return hasNoKind || code === "unchecked" || code === "unknown-kind" || code === "options";
}

export function matchersFor(checks: Checks): Matchers {
  return {
    toBeValid(received, given) {
      const { isNot = false } = this as { isNot?: boolean };
      const failure = (message: string) => ({ pass: isNot, message: () => message });
      const options = { ...given };
      const problem = optionsProblem(given ?? {}, received);
      if (problem) return failure(problem);
      const places = { objects: flatten(received), context: flatten(options.context) };
      const valuesOf = (listed: Listed[]): unknown[] => listed.map(({ value }) => value);
      if (isIterable(options.context)) options.context = valuesOf(places.context);
      if (isIterable(options.previous)) options.previous = valuesOf(flatten(options.previous));
      const values = valuesOf(places.objects);
      const objects = values.flatMap(unpack).map(({ value }) => value);
      const stray = objects.findIndex((object) => !isObject(object));
      if (stray >= 0) return failure(`toBeValid takes objects, but was given ${describeType(objects[stray])}`);
      if (objects.length === 0) return failure("toBeValid takes objects, but was given an empty list");

      const lists = isIterable(received)
        ? checks.checkAll(values, options as CheckAllOptions)
        : [issuesOfOne(received, options, checks)];
      const found = places.objects.flatMap(({ value, path }, index) => withObjects(lists[index] ?? [], value, path));
      const subject =
        objects.length > 1 ? `the ${objects.length} objects` : printable(nameOf(objects[0])) || "the object";
      const report = (summary: string): string =>
        `${summary}${found.map((each) => describeFound(each, places)).join("")}`;
      if (found.some((each) => each.issue.severity === "error" && !isUndecided(each)))
        return { pass: false, message: () => report(`expected ${subject} to be valid`) };
      if (found.some(isUndecided)) return failure(report(`${subject} could not be checked in full`));
      return { pass: true, message: () => report(`expected ${subject} not to be valid, but found no error`) };
    },
  };
}
