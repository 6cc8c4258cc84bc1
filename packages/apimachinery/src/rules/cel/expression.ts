import type { Path, RuleContext } from "@kubekinds/runtime/internal";
import { analyseCel, type CelEnvironment, type CelOutcome } from "./analysis.js";
import { parseCel } from "./syntax.js";
import { CelFault } from "./tokens.js";
import { CEL_UNKNOWN, describeCelType } from "./types.js";

const MAX_CHARACTERS = 100_000;

/**
 * Reports what surely keeps a CEL expression from compiling. `results` are the sorts of value that it may give, and
 * none means any. A blank expression is left to the caller.
 */
export function verifyCel(
  expression: string | null | undefined,
  context: RuleContext,
  path: Path,
  environment: CelEnvironment,
  results: readonly string[] = [],
): CelOutcome {
  const nothing = { type: CEL_UNKNOWN, cost: 0 };
  if (!expression?.trim()) return nothing;
  try {
    if (expression.length > MAX_CHARACTERS && [...expression].length > MAX_CHARACTERS)
      throw new CelFault(`it is longer than ${MAX_CHARACTERS} characters`);
    const outcome = analyseCel(parseCel(expression), environment, context.release);
    const { sort } = outcome.type;
    if (sort === "unknown" || results.length === 0 || results.includes(sort)) return outcome;
    const advice = sort === "dyn" ? "; compare or convert it" : "";
    context.invalid(path, expression, `give ${results.join(" or ")}, not ${describeCelType(outcome.type)}${advice}`);
  } catch (error) {
    if (!(error instanceof CelFault)) throw error;
    context.invalid(path, expression, `compile as CEL: ${error.message}`);
  }
  return nothing;
}
