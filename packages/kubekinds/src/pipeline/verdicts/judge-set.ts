import type { UnknownValues } from "../../check/unknown-values.js";
import type { InputText } from "../documents/input-text.js";
import { findSubjects } from "../objects/find-subjects.js";
import type { Subject } from "../objects/subject.js";
import type { PipelineOptions } from "../options.js";
import { judgeObject } from "./judge-object.js";
import type { ObjectChecker } from "./object-checker.js";
import type { Finding } from "./object-set.js";

export interface Verdict {
  subject: Subject;
  findings: Finding[];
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
  const unknowns = new Map<Subject, UnknownValues>();
  for (const input of inputs) {
    for (const subject of findSubjects(input)) {
      const { findings, unknown } = await judgeObject(subject, checker, set, options);
      if (!set) {
        yield { subject, findings };
        continue;
      }
      subject.release();
      subjects.push(subject);
      if (findings.length > 0) held.set(subject, findings);
      if (unknown) unknowns.set(subject, unknown);
    }
  }
  for (const { subject, ...finding } of (await set?.finish()) ?? []) {
    const { issue, related } = finding;
    if (unknowns.get(subject)?.mayCause(issue.path, issue.code)) continue;
    if (related && unknowns.get(related.subject)?.mayCause(related.path, issue.code)) continue;
    const findings = held.get(subject) ?? [];
    findings.push(finding);
    held.set(subject, findings);
  }
  for (const subject of subjects) yield { subject, findings: held.get(subject) ?? [] };
}
