import * as runtime from "@kubekinds/runtime/internal";
import * as z from "zod";
import { subclass } from "./subclass.js";

/** The schema of a named type that is no object, such as `Quantity`. */
export type ValueSchema<Data> = z.ZodType<Data, Data>;

export function value<Data>(build: () => z.ZodType): ValueSchema<Data> {
  return build() as ValueSchema<Data>;
}

export function lazyValue<Data>(build: () => z.ZodType): ValueSchema<Data> {
  return z.lazy(build) as ValueSchema<Data>;
}

function faultOf(input: unknown, validator: runtime.Validator): string | undefined {
  return runtime.run(input, validator, undefined, false).issues[0]?.message;
}

function text(format: string, validator: runtime.Validator): z.ZodType {
  return z.stringFormat(format, (input) => !faultOf(input, validator), {
    error: ({ input }) => (typeof input === "string" ? faultOf(input, validator) : undefined),
  });
}

/** Zod's integers end at 2^53. Past that, `loadYaml` gives a bigint and `JSON.parse` a rounded number. */
const Int64 = /*#__PURE__*/ subclass<z.ZodNumber>("KubernetesInt64", z.ZodNumber, (schema) => {
  // This is how `z.toJSONSchema` tells an integer.
  schema._zod.bag.format = "safeint";
  schema._zod.parse = (payload) => {
    const input = payload.value;
    if (Number.isSafeInteger(input)) return payload;
    if (input == null || faultOf(input, runtime.int64)) {
      payload.issues.push({ code: "invalid_type", expected: "int", input, inst: schema });
    }
    return payload;
  };
});

export function int64(): z.ZodNumber {
  return new Int64({ type: "number" });
}

export function int32OrString(): z.ZodType {
  return z.union([z.int32(), z.string()], "Invalid input: expected a 32-bit integer or a string");
}

export function int64OrString(): z.ZodType {
  return z.union([int64(), z.string()], "Invalid input: expected an integer or a string");
}

export function quantity(): z.ZodType {
  return z.union([text("quantity", runtime.quantity), z.number(), int64()], "Invalid input: expected a quantity");
}

export function time(): z.ZodType {
  return text("time", runtime.time);
}

export function microTime(): z.ZodType {
  return text("micro-time", runtime.microTime);
}

export function bytes(): z.ZodType {
  return text("bytes", runtime.bytes);
}

/** Free-form data. Null counts as absent. */
export function any(): z.ZodType {
  return z.unknown().refine((input) => input != null, "Invalid input: expected a value");
}
