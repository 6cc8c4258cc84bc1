import type { Path, Report } from "@kubekinds/runtime/internal";
import { CelReader } from "./reader.js";
import { CelFault, celTokens } from "./tokens.js";
import { type CelScope, type CelType, celSort } from "./types.js";

const MAX_CHARACTERS = 100_000;

/**
 * Reports what surely keeps a CEL expression from compiling, and returns its type. `results` are the sorts of value
 * that it may give, and none means any. A blank expression is left to the caller.
 */
export function verifyCel(
  expression: string | null | undefined,
  report: Report,
  path: Path,
  scope: CelScope,
  results: readonly string[] = [],
): CelType {
  if (!expression?.trim()) return "unknown";
  try {
    if (expression.length > MAX_CHARACTERS && [...expression].length > MAX_CHARACTERS)
      throw new CelFault(`it is longer than ${MAX_CHARACTERS} characters`);
    const type = new CelReader(celTokens(expression), scope).read();
    if (type === "unknown" || results.length === 0 || results.includes(celSort(type))) return type;
    const advice = type === "dyn" ? "; compare or convert it" : "";
    report.invalid(path, expression, `give ${results.join(" or ")}, not ${celSort(type)}${advice}`);
  } catch (error) {
    if (!(error instanceof CelFault)) throw error;
    report.invalid(path, expression, `compile as CEL: ${error.message}`);
  }
  return "unknown";
}
