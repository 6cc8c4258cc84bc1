// Each operator takes two ints, two uints or two doubles. Whole numbers that overflow 64 bits are an error.
import { Box, celDouble, celInt, celUint, type Double, type Int, raise, type Uint } from "./values.js";

type Numeric = Int | Uint | Double;

/** JavaScript's operators take two bigints as they take two numbers, though no type can say so. */
function calculate(left: Numeric, right: Numeric, operate: (left: number, right: number) => number): Numeric {
  const exact = operate as unknown as (left: bigint, right: bigint) => bigint;
  if (!(left instanceof Box)) return celInt(exact(BigInt(left), BigInt(right as Int)));
  return typeof left.value === "bigint"
    ? celUint(exact(left.value, (right as Uint).value))
    : celDouble(operate(left.value, (right as Double).value));
}

/** Only a double can be divided by zero. */
function divisor<T extends Int>(value: T): T {
  return value === 0n ? raise("cannot divide by zero") : value;
}

export function celAdd(left: Numeric, right: Numeric): Numeric {
  return calculate(left, right, (a, b) => a + b);
}

export function celSubtract(left: Numeric, right: Numeric): Numeric {
  return calculate(left, right, (a, b) => a - b);
}

export function celMultiply(left: Numeric, right: Numeric): Numeric {
  return calculate(left, right, (a, b) => a * b);
}

export function celDivide(left: Numeric, right: Numeric): Numeric {
  return calculate(left, right, (a, b) => a / divisor(b));
}

export function celRemainder(left: Int | Uint, right: Int | Uint): Numeric {
  // Where the quotient overflows, there is no remainder either.
  celDivide(left, right);
  return calculate(left, right, (a, b) => a % b);
}

export function celNegate(value: Int | Double): Numeric {
  return value instanceof Box ? celDouble(-value.value) : celInt(-BigInt(value));
}
