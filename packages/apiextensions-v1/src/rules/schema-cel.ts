// Whether the CEL rules of a schema compile against it, and stay within the server's budgets.
import { estimateCost, maxCardinality, ruleScope, typeOfSchema, verifyExpression } from "@kubekinds/cel/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";
import { faultOfPattern } from "./schema-keywords.js";
import { type SchemaNode, structureOf } from "./schema-tree.js";

const RULES = "x-kubernetes-validations";
// StaticEstimatedCostLimit and StaticEstimatedCRDCostLimit in apiextensions-apiserver.
const EXPRESSION_BUDGET = 10_000_000;
const SCHEMA_BUDGET = 100_000_000;
const ADVICE = "bound what it reads, and the lists and maps around it, with maxItems, maxProperties and maxLength";

function isPattern(text: string): boolean {
  return !faultOfPattern(text);
}

/** The bound that the schema of a list or a map sets on its entries. */
function mostEntries(schema: SchemaNode): number | undefined {
  const bound = schema.type === "array" ? schema.maxItems : schema.maxProperties;
  return bound == null ? undefined : Math.max(Number(bound), 0);
}

function describeExcess(cost: number, budget: number): string {
  return cost > 100 * budget ? "over 100 times" : `${Math.ceil((cost / budget) * 10) / 10} times`;
}

/** Gives the cost back, or 0 once it is reported as too high, so that the schema's total is not blamed for it too. */
function withinBudget(
  cost: number,
  expression: string | null | undefined,
  context: RuleContext,
  index: number,
  field: string,
): number {
  if (cost <= EXPRESSION_BUDGET) return cost;
  const advice = /\bstring\(/.test(expression ?? "") ? `${ADVICE}, and use format() in place of string()` : ADVICE;
  context
    .rule("celCost")
    .error("limit", [RULES, index, field], `may cost ${describeExcess(cost, EXPRESSION_BUDGET)} its budget; ${advice}`);
  return 0;
}

/** `count` is how many values of this schema one resource can have, if the schemas around it tell. */
function costOfOwnRules(schema: SchemaNode, context: RuleContext, count: number | undefined, isRoot: boolean): number {
  const rules = schema[RULES];
  if (!rules?.length) return 0;
  const self = typeOfSchema(schema, { release: context.release }, isRoot);
  if (!self) {
    context.forbidden(RULES, "where the schema, or that of its items or values, has no type");
    return 0;
  }
  const runs = count ?? maxCardinality(self);
  let total = 0;
  for (const [index, { rule, messageExpression, optionalOldSelf }] of rules.entries()) {
    const environment = { scope: ruleScope(self, optionalOldSelf), isPattern };
    const costOf = (expression: string | null | undefined, field: string, result: string, times: number): number => {
      const checked = verifyExpression(expression, context, [RULES, index, field], environment, [result]);
      return checked
        ? withinBudget(estimateCost(checked, self, context.release) * times, expression, context, index, field)
        : 0;
    };
    total += costOf(rule, "rule", "bool", runs) + costOf(messageExpression, "messageExpression", "string", 1);
  }
  return total;
}

function costOfRules(schema: SchemaNode, context: RuleContext, count: number | undefined, isRoot = false): number {
  let total = costOfOwnRules(schema, context, count, isRoot);
  const isMap = schema.type === "object" && schema.additionalProperties != null;
  const each = isMap || schema.type === "array" ? mostEntries(schema) : 1;
  for (const [path, child] of structureOf(schema)) {
    context.within(path, child, () => {
      total += costOfRules(child, context, count === undefined || each === undefined ? undefined : count * each);
    });
  }
  return total;
}

export function verifyRules(root: SchemaNode, context: RuleContext): void {
  const total = costOfRules(root, context, 1, true);
  if (total <= SCHEMA_BUDGET) return;
  const excess = describeExcess(total, SCHEMA_BUDGET);
  context.error("limit", "", `has rules that together may cost ${excess} their budget; for each, ${ADVICE}`);
}
