import { type Fields, isObject, ownValue, run } from "@kubekinds/runtime/internal";
import type { Issue } from "../issue.js";
import type { Update } from "./strategy.js";

function valueAt(root: Fields, path: string): unknown {
  const keys = path ? path.split(".") : [];
  return keys.reduce<unknown>((parent, key) => (isObject(parent) ? ownValue(parent, key) : undefined), root);
}

/** Runs each update rule where both objects have its type. */
function runUpdateRules({ strategy, next, previous, context }: Update): Issue[] {
  const { issues } = run(
    next,
    (_, report) => {
      for (const [path, rule] of strategy.rules ?? []) {
        const [now, old] = [valueAt(next, path), valueAt(previous, path)];
        if (now && old) report.within(path, now, () => rule(now as never, old as never, report));
      }
    },
    context.options,
    false,
  );
  return issues;
}

/** The server's verdict on replacing one stored form with another. */
export function judgeUpdate(update: Update): Issue[] {
  const { kind, strategy, manifestIssues, next, previous, context } = update;
  strategy.prepareUpdate?.(next as never, previous as never, context);
  // The stored form has lost its unknown fields, and has defaults that deserve no warning.
  const ofManifest = ({ code, severity }: Issue): boolean =>
    code === "unknown-field" || code === "unavailable" || (severity === "warning" && !strategy.custom);
  const stored = kind.check(next, strategy.custom ? { ...context.options, previous } : context.options);
  return [
    ...manifestIssues.filter(ofManifest),
    ...stored.filter((issue) => !ofManifest(issue)),
    ...(context.options.level === "schema" ? [] : runUpdateRules(update)),
  ];
}
