// A matcher for vitest and Jest. What has no verdict fails it under `.not` too, so that no test passes by a slip.

import type { Checker, Issue } from "@kubekinds/runtime";
import { describeType, formatField, isObject, type Listed } from "@kubekinds/runtime/internal";
import { textAt } from "./field-patterns.js";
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

const SET_OPTIONS = ["context", "namespace", "podSecurity", "references"] as const;

/** The class of a part of an object, such as a PodSpec, which has no kind to be found by. */
function partClassOf(value: unknown): Checker<unknown> | undefined {
  const found = Object.getPrototypeOf(value)?.constructor;
  return found?.["~standard"]?.vendor === "kubekinds" && !found["~facts"] ? found : undefined;
}

function issuesOfOne(value: unknown, options: ToBeValidOptions, { check, checkAll }: Checks): SetIssue[] {
  const part = partClassOf(value);
  if (part) return part.check(value, options);
  const { previous } = options;
  if (!isIterable(previous) && SET_OPTIONS.every((key) => options[key] === undefined)) return check(value, options);
  return checkAll([value], { ...options, previous: isIterable(previous) ? previous : [previous] }).flat();
}

/** Gives each issue of a List to its item. */
function withObjects(issues: SetIssue[], value: unknown, base: number[]): Found[] {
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

function describeFound({ value, path, issue }: Found): string {
  const heading = [formatField(path), issue.severity, nameOf(value)].filter(Boolean).join(" ");
  const text = wordIssue(issue, (related) => formatField([related.in, related.index, ...related.path]));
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
      const options = given ?? {};
      const { isNot = false } = this as { isNot?: boolean };
      const failure = (message: string) => ({ pass: isNot, message: () => message });
      const isSet = isIterable(received);
      const values = isSet ? [...received] : [received];
      const objects = values.flatMap(unpack).map(({ value }) => value);
      const stray = objects.findIndex((object) => !isObject(object));
      if (stray >= 0) return failure(`toBeValid takes objects, but was given ${describeType(objects[stray])}`);
      if (objects.length === 0) return failure("toBeValid takes objects, but was given an empty list");

      const lists = isSet
        ? checks.checkAll(values, options as CheckAllOptions)
        : [issuesOfOne(received, options, checks)];
      const found = lists.flatMap((issues, index) => withObjects(issues, values[index], isSet ? [index] : []));
      const subject =
        objects.length > 1 ? `the ${objects.length} objects` : printable(nameOf(objects[0])) || "the object";
      const report = (summary: string): string => `${summary}${found.map(describeFound).join("")}`;
      if (found.some((each) => each.issue.severity === "error" && !isUndecided(each)))
        return { pass: false, message: () => report(`expected ${subject} to be valid`) };
      if (found.some(isUndecided)) return failure(report(`${subject} could not be checked in full`));
      return { pass: true, message: () => report(`expected ${subject} not to be valid, but found no error`) };
    },
  };
}
