// Runs the rules of one schema of a CRD.
import { CostExceeded } from "./cost.js";
import { type Budget, runMetered } from "./metering.js";
import type { Reader } from "./readers.js";
import { celOptional, EvaluationError } from "./values.js";

type Expression = (self: unknown, oldSelf: unknown) => unknown;
type Code = "invalid" | "forbidden" | "required" | "duplicate" | "limit";

export interface CompiledRule {
  test: Expression;
  message: string;
  messageExpression?: Expression;
  code?: Code;
  path?: string[];
  /** Set where the rule reads `oldSelf`. A rule that needs it is passed over when there is none. */
  oldSelf?: "needed" | "optional";
}

/**
 * `isRatcheted`: an update that leaves the value as it was gets only a warning for this. `computed`: the part of the
 * message that depends on the value.
 */
export type Fail = (code: Code, path: string[], message: string, isRatcheted: boolean, computed?: string) => void;

export type RuleRunner = (self: unknown, oldSelf: unknown, fail: Fail, budget?: Budget) => void;

const MAX_MESSAGE_LENGTH = 5120;

function computedMessage(rule: CompiledRule, self: unknown, oldSelf: unknown, budget: Budget): string | undefined {
  const computed = rule.messageExpression && runMetered(budget, rule.messageExpression, self, oldSelf);
  const text = typeof computed === "string" ? computed.trim() : "";
  return text && text.length <= MAX_MESSAGE_LENGTH && !text.includes("\n") ? text : undefined;
}

/** Joins the rules of one schema node. `read` turns its JSON into a CEL value, where the two differ. */
export function celRules(rules: CompiledRule[], read?: Reader): RuleRunner {
  return (json, oldJson, fail, budget = {}) => {
    if (json === null || json === undefined || budget.celCost === Number.POSITIVE_INFINITY) return;
    const self = read ? read(json) : json;
    const old = oldJson === null || oldJson === undefined ? undefined : read ? read(oldJson) : oldJson;
    for (const rule of rules) {
      if (rule.oldSelf === "needed" && old === undefined) continue;
      const oldSelf = rule.oldSelf === "optional" ? celOptional(old) : old;
      const result = runMetered(budget, rule.test, self, oldSelf);
      if (result === true) continue;
      if (result instanceof CostExceeded) {
        budget.celCost = Number.POSITIVE_INFINITY;
        const message = `is too large for its rules to finish within the cost limit: ${rule.message}`;
        return fail("limit", [], message, false);
      }
      if (result instanceof EvaluationError) {
        fail("invalid", [], `${rule.message} (the rule could not finish: ${result.message})`, false, result.message);
      } else {
        const computed = computedMessage(rule, self, oldSelf, budget);
        fail(rule.code ?? "invalid", rule.path?.slice() ?? [], computed ?? rule.message, !rule.oldSelf, computed);
      }
    }
  };
}
