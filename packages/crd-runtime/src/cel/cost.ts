// The API server prices each step of a rule, and stops a rule that costs too much. These are its units. Work that it
// leaves unpriced costs a small fraction here, so that no rule can run for long.
import { raise, typeName } from "./values.js";

export const RULE_COST_LIMIT = 1_000_000;
export const OBJECT_COST_LIMIT = 10_000_000;

/** Unlike an evaluation error, nothing in a rule can absorb it. */
export class CostExceeded {}

// Rules run synchronously, one at a time, so one meter serves them all.
let remaining = RULE_COST_LIMIT;

export function setAllowance(cost: number): void {
  remaining = cost;
}

export function allowanceLeft(): number {
  return remaining;
}

export function celSpend(cost: number): void {
  remaining -= cost;
  if (remaining < 0) throw new CostExceeded();
}

/** For a call that reads this many characters. Its first unit is in the price of every call. */
export function spendOnText(length: number): void {
  if (length > 10) celSpend(Math.ceil(length / 10) - 1);
}

/** For visiting values that the server visits for nothing. */
export function spendOnVisits(count: number): void {
  celSpend(count / 50);
}

/** Gives back the text, which must be a string. */
export function celSpendOnMatch(text: unknown, patternLength: number): string {
  if (typeof text !== "string") raise(`a ${typeName(text)} cannot match a pattern`);
  celSpend(Math.max(Math.ceil((text.length + 1) / 10) * Math.ceil(patternLength / 4) - 1, 0));
  return text;
}
