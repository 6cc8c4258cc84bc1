// Makes one CRD of the expressions in crds/cel-expressions.txt. Each is a rule whose message is its number.
import { crdOf, type Manifest, manifestOf, readCaseFile } from "./cases.js";
import { SUBJECT, SUBJECT_SCHEMA } from "./cel-subject.js";

const ERROR_MARK = "error: ";

const LINES: string[] = readCaseFile("cel-expressions.txt")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));

// Inside a list, an expression fails the rule only by having no value.
const rules = LINES.map((line, index) => ({
  rule: line.startsWith(ERROR_MARK) ? `[${line.slice(ERROR_MARK.length)}].size() == 1` : line,
  message: `<${index}>`,
}));

export const EXPRESSIONS_CRD: object = crdOf("Expressions", {
  type: "object",
  properties: { spec: { ...SUBJECT_SCHEMA, "x-kubernetes-validations": rules } },
});

export const EXPECTED_ERRORS: string[] = LINES.filter((line) => line.startsWith(ERROR_MARK));

export function subjectWith(changes: object = {}): Manifest {
  return manifestOf("Expressions", { spec: { ...SUBJECT, ...changes } });
}

/** The expressions that the faults are about. Any other fault stands as its message. */
export function failedExpressions(faults: { message: string }[]): string[] {
  return faults.map(({ message }) => LINES[Number(/<(\d+)>/.exec(message)?.[1])] ?? message);
}
