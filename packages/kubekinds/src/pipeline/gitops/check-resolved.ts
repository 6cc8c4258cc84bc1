import type { Issue } from "@kubekinds/runtime";
import { formatField } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { CheckOptions } from "../../check/options.js";
import { UnknownValues } from "../../check/unknown-values.js";
import type { Checked } from "../verdicts/object-set.js";
import { resolve, type Variables } from "./resolve.js";

export type CheckObject = (object: unknown, options: CheckOptions) => Promise<Issue[]>;

function malformedIssue(path: Path): Issue {
  const message = `Flux cannot substitute here: a \${ is malformed, or its value breaks the YAML; write $\${ for a plain \${`;
  return { path, field: formatField(path), code: "invalid", message, severity: "warning", source: "apiserver" };
}

/** Checks an object that has variables or encrypted values. */
export async function checkResolved(
  object: unknown,
  variables: Variables | undefined,
  given: CheckOptions,
  check: CheckObject,
): Promise<Checked> {
  const attempts = new Map<string, number>();
  for (;;) {
    const { value, unknowns, words, malformed } = resolve(object, variables, attempts);
    const previous = given.previous == null ? {} : { previous: resolve(given.previous, variables, attempts).value };
    const options = { ...given, ...previous };
    const issues = await check(value, options);
    // A value of the wrong type would keep the rules of everything above it from running.
    const mistyped = new Set(issues.filter(({ code }) => code === "type").map(({ field }) => field));
    const retried = unknowns.filter(({ path, hasNext }) => hasNext && mistyped.has(formatField(path)));
    for (const field of retried.map(({ path }) => formatField(path)))
      attempts.set(field, (attempts.get(field) ?? 0) + 1);
    if (retried.length > 0) continue;

    const errors = issues.filter(({ severity }) => severity === "error");
    const unknown = new UnknownValues(unknowns, new Set(errors.map(({ field }) => field)));
    const keyOf = ({ code, field }: Issue): string => `${code} ${field}`;
    const doubtful = new Set(issues.filter(({ path, code }) => unknown.mayCause(path, code)));
    // What a check of single fields also finds does not depend on any other field.
    const narrower: CheckOptions[] = doubtful.size > 0 ? [{ partial: true }, { level: "schema" }] : [];
    const certain = new Set<string>();
    for (const narrow of narrower) {
      const found = await check(value, { ...options, previous: undefined, apply: undefined, ...narrow });
      for (const issue of found) if (!unknown.isAbout(issue.path, issue.code)) certain.add(keyOf(issue));
    }
    const quotesStandIn = ({ message }: Issue): boolean =>
      [...message.matchAll(/(?=(u[a-z]{7}))/g)].some(([, word = ""]) => words.has(word));
    const kept = issues.filter((issue) => !quotesStandIn(issue) && (!doubtful.has(issue) || certain.has(keyOf(issue))));
    return { value, unknown, options, issues: [...kept, ...malformed.map(malformedIssue)] };
  }
}
