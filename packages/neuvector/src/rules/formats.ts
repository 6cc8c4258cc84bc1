import type { Path, RuleContext } from "@kubekinds/runtime/internal";

/** An escape, or a character class with its closing bracket, if it has one. */
const ATOM = /\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.?|[^\]\\])*(\]?)/gs;

export function objectName(name: string, context: RuleContext, path: Path = ""): void {
  if (!/^[a-z\d][\w.:-]*$/i.test(name)) {
    context.invalid(path, name, 'be letters, digits, ".", ":", "_" and "-", starting with a letter or digit');
  }
}

/** The pattern with "a" for each escape and character class. Undefined if it has quoting or comments. */
function skeletonOf(pattern: string): string | undefined {
  if (/\\Q|\(\?(?:#|[a-z]{0,8}x)/.test(pattern)) return undefined;
  return pattern.replace(ATOM, (_atom, closing) => (closing === "" ? "[" : "a"));
}

/**
 * Refuses open brackets and escapes, which are wrong in every dialect. JavaScript's parser would refuse valid
 * patterns.
 */
export function balancedPattern(pattern: string, context: RuleContext, path: Path = ""): void {
  let depth = 0;
  for (const character of skeletonOf(pattern) ?? "") {
    if (character === "(") depth++;
    if (character === ")") depth--;
    if (character === "[" || character === "\\") depth = -1;
    if (depth < 0) break;
  }
  if (depth !== 0) context.invalid(path, pattern, "be a regular expression with every bracket and escape complete");
}

export function re2Pattern(pattern: string, context: RuleContext, path: Path = ""): void {
  if (/(?:^|[(|])[*+]|(?:^|\|)\?|\*\*|\(\?<?[=!]/.test(skeletonOf(pattern) ?? "")) {
    context.invalid(path, pattern, 'be an RE2 expression: no lookaround, and something before each "*", "+" and "?"');
  } else balancedPattern(pattern, context, path);
}
