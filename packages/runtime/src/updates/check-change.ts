// The verdict on a replace or an apply: from a manifest and what came before it to the two stored forms that the
// server's update rules compare.
import { type Fields, isObject, run, show, toPlain } from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { fieldSetOf, unionOf } from "./field-set.js";
import { judgeUpdate } from "./judge-update.js";
import { checkRepeatedKeys } from "./repeated-keys.js";
import { mergeApplied, prune } from "./server-side-apply.js";
import { contextOf, decodingFaults, prepareCreate, read, storedForm } from "./stored-form.js";
import type { DefinedKind, Strategy } from "./strategy.js";
import type { Context } from "./structure.js";

function rootIssue(code: Issue["code"], severity: Issue["severity"], message: string): Issue {
  return { path: [], field: "", code, message, severity, source: "apiserver" };
}

function optionProblem({ kind }: DefinedKind, { previous, apply }: CheckOptions): string | undefined {
  if (apply && apply !== "server" && apply !== "client")
    return `apply is ${show(apply)}, but must be "server" or "client"`;
  if (previous != null && (!isObject(previous) || (previous.kind ?? kind) !== kind))
    return `previous must be the earlier ${kind}`;
}

function judge(kind: DefinedKind, strategy: Strategy, value: unknown, given: CheckOptions): Issue[] {
  const { previous: earlier, apply, ...options } = given;
  const problem = optionProblem(kind, given);
  if (problem) return [rootIssue("options", "error", problem)];
  const manifestReport = kind["~run"](value, options);
  const manifestIssues = manifestReport.issues;
  if (!isObject(value) || (!strategy.custom && decodingFaults(manifestIssues).length > 0)) return manifestIssues;
  const { structure } = strategy;
  const manifest = toPlain(value) as Fields;
  const applyIssues =
    apply === "server"
      ? run(manifest, (_, report) => checkRepeatedKeys(structure, manifest, report), options, false).issues
      : [];
  if (earlier == null || applyIssues.length > 0) return [...manifestIssues, ...applyIssues];

  const context: Context = { ...contextOf(manifestReport, options), forComparison: true };
  const earlierReport = read(kind, earlier, options);
  const [fault] = strategy.custom ? [] : decodingFaults(earlierReport.issues);
  if (fault) {
    const message = `the change is not checked, because no server could have stored the previous object: its ${fault.field} ${fault.message}`;
    return [...manifestIssues, rootIssue("unchecked", "warning", message)];
  }
  const previous = storedForm(kind, strategy, earlierReport, context);
  prepareCreate(strategy, previous, context);
  strategy.allocate?.(previous as never, context);

  let sent: unknown = manifest;
  if (apply) {
    const merged = mergeApplied(structure, previous, manifest);
    const [released, kept] = [fieldSetOf(structure, toPlain(earlier)), fieldSetOf(structure, manifest)];
    sent = prune(structure, merged, released ?? {}, unionOf([kept]), !strategy.custom);
  }
  const next = storedForm(kind, strategy, read(kind, sent, options), context);
  if (strategy.statusSubresource) {
    if (previous.status === undefined) delete next.status;
    else next.status = toPlain(previous.status);
  }
  return judgeUpdate({ kind, strategy, manifest, manifestIssues, next, previous, context });
}

/** As the kind's own `check`, but it judges `previous` and `apply`. Never throws. */
export function checkChange(kind: DefinedKind, strategy: Strategy, value: unknown, options?: CheckOptions): Issue[] {
  if (!options || (options.previous == null && !options.apply)) return kind.check(value, options);
  // `run` turns whatever is thrown, such as a limit, into an issue.
  let issues: Issue[] = [];
  const failure = run(
    value,
    () => {
      issues = judge(kind, strategy, value, options);
    },
    undefined,
    false,
  );
  return [...issues, ...failure.issues];
}
