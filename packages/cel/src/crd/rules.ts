// Plans the x-kubernetes-validations of one schema.
import { attempt, CelError } from "../cel-error.js";
import type { CheckedNode } from "../check/checked-tree.js";
import { checkExpression } from "../check/checker.js";
import type { CelType } from "../check/types.js";
import { planExpression } from "../plan/planner.js";
import type { Step } from "../plan/steps.js";
import { parse } from "../syntax/parser.js";
import { mentions } from "../syntax/tree.js";
import { parseFieldPath } from "./fields.js";
import { planReader } from "./readers.js";
import { type CelSchema, ruleScope, typeOfSchema } from "./schema-types.js";

/** An entry of `x-kubernetes-validations`. */
export interface ValidationRule {
  rule: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/** The library's `CompiledRule`, with plans in place of its functions. */
export interface PlannedRule {
  test: Step;
  message: string;
  messageExpression?: Step | undefined;
  code?: "forbidden" | "required" | "duplicate" | undefined;
  path?: string[] | undefined;
  oldSelf?: "needed" | "optional" | undefined;
}

export interface PlannedRules {
  /** For each rule, its plan or the reason that it has none. */
  rules: (PlannedRule | CelError)[];
  reader: Step | undefined;
}

const CODES: Map<unknown, PlannedRule["code"]> = new Map([
  ["FieldValueForbidden", "forbidden"],
  ["FieldValueRequired", "required"],
  ["FieldValueDuplicate", "duplicate"],
]);

/** A CRD that is in use has been accepted by some server, so its rules are run wherever they can be. */
const STORED = { release: Number.POSITIVE_INFINITY, isLenient: true };

/** Outside its loops, a shorter rule has too few steps to be worth the code that would charge for them. */
const METERED_LENGTH = 1000;

export function usesOldSelf(rule: string): boolean {
  return rule.includes("oldSelf") && attempt(() => mentions(parse(rule), "oldSelf")) === true;
}

export function planRules(schema: CelSchema, rules: ValidationRule[], isResourceRoot: boolean): PlannedRules {
  const self = typeOfSchema(schema, STORED, isResourceRoot) as CelType;
  const expressions: CheckedNode[] = [];

  function planRule(entry: ValidationRule): PlannedRule {
    const { rule, message, messageExpression, reason, fieldPath, optionalOldSelf } = entry;
    const plan = (source: string, result: string): Step => {
      const checked = checkExpression(source, { ...STORED, scope: ruleScope(self, optionalOldSelf) }, [result]);
      const step = planExpression(checked, { isCrdRule: true, isMetered: source.length > METERED_LENGTH });
      expressions.push(checked);
      return step;
    };
    const test = plan(rule, "bool");
    // The verdict does not depend on the wording, so a rule outlives a messageExpression that cannot be compiled.
    const wording = messageExpression ? attempt(() => plan(messageExpression, "string")) : undefined;
    return {
      test,
      message: message?.trim() || `must satisfy the rule ${rule.trim().replace(/\s+/g, " ")}`,
      messageExpression: wording instanceof CelError ? undefined : wording,
      code: CODES.get(reason),
      path: fieldPath ? parseFieldPath(fieldPath, true) : undefined,
      oldSelf: usesOldSelf(rule) ? (optionalOldSelf ? "optional" : "needed") : undefined,
    };
  }

  const planned = rules.map((rule) => attempt(() => planRule(rule)));
  return { rules: planned, reader: planReader(self, expressions) };
}
