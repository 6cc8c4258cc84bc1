// Each operator takes two ints, two uints or two doubles. Whole numbers that overflow 64 bits are an error.
import { Box, celDouble, celInt, celUint, type Double, type Int, raise, type Uint } from "./values.js";

type Numeric = Int | Uint | Double;

function calculate(
  left: Numeric,
  right: Numeric,
  exact: (left: bigint, right: bigint) => bigint,
  approximate: (left: number, right: number) => number,
): Numeric {
  if (!(left instanceof Box)) return celInt(exact(BigInt(left), BigInt(right as Int)));
  return typeof left.value === "bigint"
    ? celUint(exact(left.value, (right as Uint).value))
    : celDouble(approximate(left.value, (right as Double).value));
}

function divisor(value: bigint): bigint {
  return value === 0n ? raise("cannot divide by zero") : value;
}

export function celAdd(left: Numeric, right: Numeric): Numeric {
  return calculate(
    left,
    right,
    (a, b) => a + b,
    (a, b) => a + b,
  );
}

export function celSubtract(left: Numeric, right: Numeric): Numeric {
  return calculate(
    left,
    right,
    (a, b) => a - b,
    (a, b) => a - b,
  );
}

export function celMultiply(left: Numeric, right: Numeric): Numeric {
  return calculate(
    left,
    right,
    (a, b) => a * b,
    (a, b) => a * b,
  );
}

export function celDivide(left: Numeric, right: Numeric): Numeric {
  return calculate(
    left,
    right,
    (a, b) => a / divisor(b),
    (a, b) => a / b,
  );
}

export function celRemainder(left: Int | Uint, right: Int | Uint): Numeric {
  // Where the quotient overflows, there is no remainder either.
  celDivide(left, right);
  return calculate(
    left,
    right,
    (a, b) => a % b,
    (a, b) => a % b,
  );
}

export function celNegate(value: Int | Double): Numeric {
  return value instanceof Box ? celDouble(-value.value) : celInt(-BigInt(value));
}
