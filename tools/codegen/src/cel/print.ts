// Prints a plan as JavaScript. Text from a rule reaches the code only as a JSON string, a number, or a pattern that
// compilePattern has written afresh.
import { CelError, programSize, type Step } from "@kubekinds/cel/internal";
import { compilePattern } from "../pattern/index.js";

export interface Output {
  /** The identifier for an export of @kubekinds/crd-runtime. */
  use: (name: string) => string;
  /** The identifier for a pure expression, placed at module level. */
  hoist: (expression: string) => string;
}

function printConstant(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  const text = Object.is(value, -0) ? "-0" : typeof value === "bigint" ? `${value}n` : String(value);
  return text.startsWith("-") ? `(${text})` : text;
}

function printMatch(pattern: string, text: string, { use, hoist }: Output): string {
  const size = programSize(pattern);
  const sizes = size > 4 * pattern.length ? `${pattern.length}, ${size}` : pattern.length;
  try {
    return `${hoist(compilePattern(pattern, use))}.test(${use("celSpendOnMatch")}(${text}, ${sizes}))`;
  } catch (error) {
    throw new CelError((error as Error).message);
  }
}

/** `isPure` marks the calls, so that a bundler can drop a constant that nothing uses. */
export function printStep(step: Step, output: Output, isPure = false): string {
  const print = (part: Step): string => printStep(part, output, isPure);
  switch (step.kind) {
    case "constant":
      return printConstant(step.value);
    case "variable":
      // The checker knows no variables here but `self` and `oldSelf`.
      return step.name;
    case "local":
      return `$_${step.slot}`;
    case "function":
      return output.use(step.name);
    case "call":
      return `${isPure ? "/*#__PURE__*/ " : ""}${print(step.callee)}(${step.args.map(print).join(", ")})`;
    case "array":
      return `[${step.items.map(print).join(", ")}]`;
    case "lambda":
      return `((${step.slots.map((slot) => print({ kind: "local", slot })).join(", ")}) => ${print(step.body)})`;
    case "operator": {
      const operands = step.operands.map(print);
      if (step.sign === "?:") return `(${operands[0]} ? ${operands[1]} : ${operands[2]})`;
      return step.sign === "!" ? `(!${operands[0]})` : `(${operands.join(` ${step.sign} `)})`;
    }
    case "once":
      return output.hoist(printStep(step.value, output, true));
    case "match":
      return printMatch(step.pattern, print(step.text), output);
  }
}
