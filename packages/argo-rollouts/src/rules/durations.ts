import { parseGoDuration, type RuleContext } from "@kubekinds/runtime/internal";

const EXAMPLES = 'a duration such as "30s", "10m" or "1h30m"';

export function duration(text: string, context: RuleContext): void {
  if (parseGoDuration(text) === undefined) context.invalid("", text, `be ${EXAMPLES}`);
}

export function pauseDuration(value: number | string, context: RuleContext): void {
  const text = String(value);
  if (/^-[0.]*[1-9]/.test(text) || !(/^[+-]?\d+$/.test(text) || parseGoDuration(text) !== undefined)) {
    context.invalid("", value, `be a number of seconds or ${EXAMPLES}, and not negative`);
  }
}
