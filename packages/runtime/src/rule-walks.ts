// How a rule reaches other values and validators, without seeing the report's cursor.
import type { CheckOptions, Issue } from "./issue.js";
import { valueAt } from "./plain.js";
import type { Report, Step, Validator } from "./report.js";
import type { Path, RuleContext } from "./rule-context.js";
import { run } from "./run.js";
import { isError } from "./validation-error.js";

/** Visits the items of the list in `field`. During a visit, paths start at the item. */
export function eachIn<T>(
  context: RuleContext,
  field: string,
  items: readonly T[] | null | undefined,
  visit: (item: T, context: RuleContext, field: string) => void,
): void {
  if (!items) return;
  const report = context as Report;
  const { depth, path } = report;
  path[depth] = field;
  report.depth += 2;
  for (let index = 0; index < items.length; index++) {
    path[depth + 1] = index;
    visit(items[index] as T, context, field);
  }
  report.depth = depth;
}

/** Runs a rule whose findings do not stop the API server from storing the object, but do stop its controller. */
export function asController<T>(value: T, context: RuleContext, rule: Step<T>): true {
  const report = context as Report;
  const { source } = report;
  report.source = "controller";
  rule(value, report);
  report.source = source;
  return true;
}

/** Gives one name to all that `check` reports, where upstream has one switch for it all. */
export function asRule(name: string, context: RuleContext, check: () => void): void {
  const { issues } = context as Report;
  const earlier = issues.length;
  check();
  for (const issue of issues.slice(earlier)) Object.assign(issue, { rule: name, params: {} });
}

/** What `options.previous` has at the place of the value, unchecked. List items are paired by position. */
export function oldValue(context: RuleContext): unknown {
  const report = context as Report;
  return valueAt(report.options.previous, report.pathTo(""));
}

/** Reports an issue of another pass, with its data. */
export function relay(context: RuleContext, issue: Issue): void {
  const { path, field, code, message, severity, source, ...details } = issue;
  (context as Report).details = details;
  (context as Report).error(code, path, message, severity);
}

/** Runs a generated validator at a path, on a value that the server would check in place of the one written there. */
export function validateAt(context: RuleContext, path: Path, value: unknown, validator: Validator): void {
  (context as Report).within(path, value, validator);
}

/**
 * The errors that a rule or a validator finds in a value, with paths that start at the value. Nothing is reported.
 * `featureGates` overrides the cluster's.
 */
export function errorsOf<T>(
  value: T,
  context: RuleContext,
  check: Step<T>,
  featureGates?: CheckOptions["featureGates"],
): Issue[] {
  const options: CheckOptions = {
    kubernetesVersion: `1.${context.release}`,
    featureGates: { ...(context as Report).options.featureGates, ...featureGates },
    unknownFields: "ignore",
  };
  return run(value, check as Step<unknown>, options, false).issues.filter(isError);
}
