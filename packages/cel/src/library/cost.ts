// Two meters run while an expression does. One counts in the API server's units, and stops an expression where the
// server would. The server leaves much work unpriced, such as comparing nested lists, so the other meter counts that in
// visits, of about 20 ns each, and stops an expression that would run for long.

/** Unlike an evaluation error, nothing in an expression can absorb it. */
export class CostExceeded {
  /** `isOwnLimit`: the visits ran out, and the server might have gone on. */
  constructor(readonly isOwnLimit: boolean) {}
}

/**
 * What is left. Priced work takes a visit for each unit too. Expressions run synchronously, so one pair of meters
 * serves them all.
 */
export const meter: { cost: number; visits: number } = { cost: 1_000_000, visits: 50_000_000 };

export function celSpend(cost: number): void {
  meter.cost -= cost;
  meter.visits -= cost;
  if (meter.cost < 0) throw new CostExceeded(false);
}

export function spendOnVisits(count: number): void {
  meter.visits -= count;
  if (meter.visits < 0) throw new CostExceeded(true);
}

/** For a call that reads this many characters. Its first unit is in the price of every call. */
export function spendOnText(length: number): void {
  if (length > 10) celSpend(Math.ceil(length / 10) - 1);
}
