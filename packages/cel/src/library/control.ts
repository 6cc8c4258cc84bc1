// Logic and loops. In CEL an operand that settles `||` or `&&` does so even if an earlier one has no value.
import { CostExceeded, celSpend, spendOnVisits } from "./cost.js";
import { celEntries, celPut } from "./maps.js";
import { type BuiltMap, raise, typeName, Unknown } from "./values.js";

type Lazy = () => boolean;
/** Takes the item of a list or the key of a map; in the forms with two variables, the index or key and the value. */
type Step<T> = (first: unknown, second: unknown) => T;

function settle<T>(items: readonly T[], decisive: boolean, test: (item: T, index: number) => boolean): boolean {
  let firstError: unknown;
  for (let index = 0; index < items.length; index++) {
    try {
      if (test(items[index] as T, index) === decisive) return decisive;
    } catch (error) {
      if (error instanceof CostExceeded) throw error;
      spendOnVisits(200);
      // An unknown operand might have settled it, so that outranks an error.
      if (!firstError || error instanceof Unknown) firstError = error;
    }
  }
  if (firstError) throw firstError;
  return !decisive;
}

function force(operand: Lazy): boolean {
  return operand();
}

export function celOr(...operands: Lazy[]): boolean {
  return settle(operands, true, force);
}

export function celAnd(...operands: Lazy[]): boolean {
  return settle(operands, false, force);
}

/** What a loop visits, and the step made to take one of those. The step's own arity says which form the rule used. */
function loop<T>(range: unknown, step: Step<T>): [items: unknown[], visit: (item: unknown, index: number) => T] {
  if (Array.isArray(range)) return [range, step.length === 2 ? (item, index) => step(index, item) : step];
  if (typeName(range) !== "map") raise(`cannot loop over a ${typeName(range)}`);
  return [celEntries(range as object), (entry) => step(...(entry as [unknown, unknown]))];
}

export function celAll(range: unknown, test: Step<boolean>): boolean {
  const [items, visit] = loop(range, test);
  return settle(items, false, visit);
}

export function celExists(range: unknown, test: Step<boolean>): boolean {
  const [items, visit] = loop(range, test);
  return settle(items, true, visit);
}

export function celExistsOne(range: unknown, test: Step<boolean>): boolean {
  const [items, visit] = loop(range, test);
  const count = items.filter(visit).length;
  celSpend(count);
  return count === 1;
}

/** What the step gives for each item, leaving out `undefined`. */
export function celCollect(range: unknown, step: Step<unknown>): unknown[] {
  const [items, visit] = loop(range, step);
  return items.map(visit).filter((result) => result !== undefined);
}

/** Merges the maps that the step gives. They may not share a key. */
export function celCollectMap(range: unknown, step: Step<unknown>): BuiltMap {
  const merged: BuiltMap = new Map();
  for (const part of celCollect(range, step)) {
    if (typeName(part) !== "map") raise(`expected a map, found a ${typeName(part)}`);
    for (const [key, value] of celEntries(part as object)) {
      const size = merged.size;
      if (celPut(merged, key, value).size === size) raise("two entries have the same key");
    }
  }
  return merged;
}

export function celCondition(value: unknown): boolean {
  return typeof value === "boolean" ? value : raise(`expected a bool, found a ${typeName(value)}`);
}

type Implementation = (...operands: never[]) => unknown;

/** Chooses among a function's overloads by the types that its operands turn out to have. `""` is any type. */
export function celOverloads(name: string, overloads: [types: string[], run: Implementation][]): Implementation {
  return (...operands) => {
    spendOnVisits(5);
    const found = operands.map(typeName);
    const match = overloads.find(([types]) => types.every((type, index) => !type || type === found[index]));
    return match ? match[1](...operands) : raise(`${name} does not apply to ${found.join(" and ")}`);
  };
}
