import { isObject } from "@kubekinds/runtime/internal";
import { isOfUnknownGroup } from "../../check/unknown-group.js";
import type { UnknownValues } from "../../check/unknown-values.js";
import { isSettledByKustomize } from "../gitops/kustomize-use.js";
import { isToolSettings, whyNeverApplied } from "../gitops/never-applied.js";
import { UNKNOWN_KIND } from "../ignores/apply.js";
import type { Subject } from "../objects/subject.js";
import type { PipelineOptions } from "../options.js";
import type { ObjectChecker } from "./object-checker.js";
import type { Checked, Finding, ObjectSet } from "./object-set.js";

export interface Judged {
  findings: Finding[];
  /** Its values that are encrypted, or are variables with no value. */
  unknown?: UnknownValues | undefined;
}

function isNamedBy(skip: readonly string[], { identity: { apiVersion, kind } }: Subject): boolean {
  const names = kind ? [kind.toLowerCase(), `${apiVersion}/${kind}`.toLowerCase()] : [];
  return skip.some((name) => names.includes(name.toLowerCase()));
}

/** Why an object that could not be checked for want of its kind is no error. */
function whyKindMayBeUnknown(
  subject: Subject,
  { options: { kinds } }: Checked,
  options: PipelineOptions,
): string | undefined {
  const { discovered, kustomize } = subject.input;
  if (discovered && isToolSettings(subject.read())) return "the settings of a tool";
  if (kustomize?.patch === "targeted") return "a patch of an unknown kind";
  if (options.ignoreUnknownKinds) return UNKNOWN_KIND;
  return options.ignoreUnknownGroups && isOfUnknownGroup(subject.identity, kinds) ? "an unknown group" : undefined;
}

/** Checks one object by itself, or marks it as skipped, and adds it to its set if it would be applied. */
export async function judgeObject(
  subject: Subject,
  checker: ObjectChecker,
  set: ObjectSet | undefined,
  options: PipelineOptions,
): Promise<Judged> {
  const { kustomize } = subject.input;
  const object = subject.read();
  const isJsonPatch = kustomize?.patch && subject.hasValue && !(isObject(object) && "kind" in object);
  subject.skipped ??= isJsonPatch ? "a patch that names no kind" : whyNeverApplied(object);
  if (subject.skipped) return { findings: [] };
  if (options.skip?.length && isNamedBy(options.skip, subject)) subject.skipped = "named by --skip";
  if (!subject.hasValue) return { findings: [] };
  // What an option skips is applied all the same, and other objects of the set may need it.
  const checked: Checked = subject.skipped
    ? { issues: [], options: options.check ?? {} }
    : await checker.check(object, subject);
  if (kustomize) checked.issues = checked.issues.filter((issue) => !isSettledByKustomize(issue, kustomize));
  if (checked.unknown) subject.replaceValue(checked.value);
  if (!kustomize?.patch) await set?.add(subject.read(), subject, checked);
  const excuse =
    checked.issues.some(({ code }) => code === "unknown-kind") && whyKindMayBeUnknown(subject, checked, options);
  if (excuse && subject.problems.length === 0) subject.skipped = excuse;
  return { findings: excuse ? [] : checked.issues.map((issue) => ({ issue })), unknown: checked.unknown };
}
