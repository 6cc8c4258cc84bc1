import type { Path, Report, RuleContext } from "@kubekinds/runtime/internal";
import { attempt, CelError } from "../cel-error.js";
import type { CheckedNode, Environment } from "./checked-tree.js";
import { checkExpression } from "./checker.js";

/**
 * The rule for a field that holds CEL: reports what keeps the expression from compiling, and otherwise gives its tree.
 * A blank expression is left to the caller.
 */
export function verifyExpression(
  expression: string | null | undefined,
  context: RuleContext,
  path: Path,
  environment: Omit<Environment, "release">,
  results?: readonly string[],
): CheckedNode | undefined {
  if (!expression?.trim()) return undefined;
  const checked = attempt(() => checkExpression(expression, { ...environment, release: context.release }, results));
  if (!(checked instanceof CelError)) return checked;
  // The reason may repeat any part of the expression.
  (context as Report).details = { quoted: [checked.message] };
  context.invalid(path, expression, `compile as CEL: ${checked.message}`);
}
