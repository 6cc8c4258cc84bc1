import type { Schema } from "@kubekinds/codegen/internal/compile";
import * as z from "zod";
import type { Place } from "../faults.js";
import { restrict } from "./restrict.js";

/** `sign` is 1 for a lower bound and -1 for an upper one, so that `sign * value` grows as either gets tighter. */
interface Bound {
  value: number;
  inclusive: boolean;
  sign: 1 | -1;
}

/** The largest double that is an int64. */
const LARGEST_INT64 = 2 ** 63 - 1024;

function keywordsOf({ value, inclusive, sign }: Bound): Schema {
  // Adding 0 turns -0 into 0.
  return sign > 0
    ? { minimum: value + 0, ...(!inclusive && { exclusiveMinimum: true }) }
    : { maximum: value + 0, ...(!inclusive && { exclusiveMaximum: true }) };
}

function integerBound({ value, inclusive, sign }: Bound): Schema {
  const nearest = sign * (inclusive ? Math.ceil(sign * value) : Math.floor(sign * value) + 1);
  return keywordsOf({ value: nearest, inclusive: true, sign });
}

/** The server compares a whole number with only the whole part of a bound, so 0 would pass `minimum: 0.5`. */
function numberBound(bound: Bound): Schema {
  const { value, inclusive, sign } = bound;
  const whole = Math.max(-LARGEST_INT64, Math.min(Math.trunc(value), LARGEST_INT64));
  const isWholeAllowed = sign * whole > sign * value;
  if (whole === value || (isWholeAllowed === inclusive && Math.abs(whole) < LARGEST_INT64)) return keywordsOf(bound);
  const forWholeNumbers = keywordsOf({ value: whole, inclusive: isWholeAllowed, sign });
  return isWholeAllowed
    ? { anyOf: [keywordsOf(bound), forWholeNumbers] }
    : { ...keywordsOf(bound), allOf: [forWholeNumbers] };
}

function boundsOf(definition: z.core.$ZodChecks["_zod"]["def"]): Bound[] {
  if (definition.check === "number_format") {
    const [least, most] = z.core.util.NUMBER_FORMAT_RANGES[definition.format];
    return [
      { value: least, inclusive: true, sign: 1 },
      { value: most, inclusive: true, sign: -1 },
    ];
  }
  if (definition.check !== "greater_than" && definition.check !== "less_than") return [];
  const { value, inclusive, check } = definition;
  return [{ value: Number(value), inclusive, sign: check === "greater_than" ? 1 : -1 }];
}

/** The checks that `numberSchema` reads. */
export const NUMBER_CHECKS: string[] = ["number_format", "greater_than", "less_than", "multiple_of"];

/** `isInt64` is for a schema that takes only integers with no check to say so. */
export function numberSchema(checks: z.core.$ZodCheck<never>[], isInt64: boolean, place: Place): Schema {
  const definitions = checks.map((check) => (check as unknown as z.core.$ZodChecks)._zod.def);
  const formats = definitions.flatMap((definition) => (definition.check === "number_format" ? definition.format : []));
  const isInteger = isInt64 || formats.some((format) => format.includes("int"));
  let schema: Schema = isInteger
    ? { type: "integer", format: formats.includes("int32") ? "int32" : "int64" }
    : { type: "number" };
  for (const sign of [1, -1]) {
    const [tightest] = definitions
      .flatMap(boundsOf)
      .filter((bound) => bound.sign === sign && sign * bound.value > -Number.MAX_VALUE)
      .sort((a, b) => sign * (b.value - a.value) || Number(a.inclusive) - Number(b.inclusive));
    if (tightest) schema = restrict(schema, isInteger ? integerBound(tightest) : numberBound(tightest));
  }
  for (const definition of definitions) {
    if (definition.check !== "multiple_of") continue;
    const factor = Math.abs(Number(definition.value));
    if (Number.isSafeInteger(factor) && factor > 0) schema = restrict(schema, { multipleOf: factor });
    else place.refuse(`is a multiple of ${factor}, which the server miscounts; use an integer of a smaller unit`);
  }
  return schema;
}

/** Under `enum`, the server takes 1.5 for 1, and refuses every other type. These pass exactly the integers given. */
export function exactIntegers(values: unknown[]): Schema {
  return { anyOf: (values as number[]).map((value) => ({ minimum: value, maximum: value })) };
}
