import type { InputText } from "../documents/input-text.js";
import { findSubjects } from "../objects/find-subjects.js";
import type { Subject } from "../objects/subject.js";
import type { PipelineOptions } from "../options.js";
import type { ObjectChecker } from "./object-checker.js";
import type { Finding, ObjectSet } from "./object-set.js";

export interface Verdict {
  subject: Subject;
  findings: Finding[];
}

function isNamedBy(skip: readonly string[], { identity: { apiVersion, kind } }: Subject): boolean {
  const names = kind ? [kind.toLowerCase(), `${apiVersion}/${kind}`.toLowerCase()] : [];
  return skip.some((name) => names.includes(name.toLowerCase()));
}

async function judgeObject(
  subject: Subject,
  checker: ObjectChecker,
  set: ObjectSet | undefined,
  options: PipelineOptions,
): Promise<Finding[]> {
  if (options.skip?.length && isNamedBy(options.skip, subject)) subject.skipped = "named by --skip";
  if (!subject.hasValue) return [];
  const object = subject.read();
  // What is skipped is applied all the same, and other objects of the set may need it.
  const checked = subject.skipped ? { issues: [], options: options.check ?? {} } : await checker.check(object, subject);
  await set?.add(object, subject, checked);
  if (options.ignoreUnknownKinds && checked.issues.some(({ code }) => code === "unknown-kind")) {
    if (subject.problems.length === 0) subject.skipped = "an unknown kind";
    return [];
  }
  return checked.issues.map((issue) => ({ issue }));
}

/** The verdicts on the texts of one set, in order. With no checks of the set as a whole, each comes at once. */
export async function* judgeSet(
  inputs: readonly InputText[],
  checker: ObjectChecker,
  options: PipelineOptions,
): AsyncGenerator<Verdict> {
  const set = options.openSet?.();
  const subjects: Subject[] = [];
  const held = new Map<Subject, Finding[]>();
  for (const input of inputs) {
    for (const subject of findSubjects(input)) {
      const findings = await judgeObject(subject, checker, set, options);
      if (!set) {
        yield { subject, findings };
        continue;
      }
      subject.release();
      subjects.push(subject);
      if (findings.length > 0) held.set(subject, findings);
    }
  }
  for (const { subject, ...finding } of (await set?.finish()) ?? []) {
    const findings = held.get(subject) ?? [];
    findings.push(finding);
    held.set(subject, findings);
  }
  for (const subject of subjects) yield { subject, findings: held.get(subject) ?? [] };
}
