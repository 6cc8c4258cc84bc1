import * as runtime from "@kubekinds/runtime/internal";
import * as z from "zod";
import { demanding } from "./facts.js";
import type { ValueSchema } from "./schema-types.js";
import { asZod, type Schema, subclass } from "./subclass.js";
import { addIssues } from "./value-validation.js";

export function value<Data>(build: () => Schema): ValueSchema<Data> {
  return build() as ValueSchema<Data>;
}

export function lazyValue<Data>(build: () => Schema): ValueSchema<Data> {
  return z.lazy(() => asZod(build())) as ValueSchema<Data>;
}

function faultOf(input: unknown, validator: runtime.Validator): string | undefined {
  return runtime.run(input, validator, undefined, false).issues[0]?.message;
}

interface ParsedStringDefinition extends z.core.$ZodStringDef {
  parser: [format: string, validator: runtime.Validator, pattern: string];
}

/** A string that the server parses as it decodes. That is no check, because `decodeOnly` removes those. */
const ParsedString = /*#__PURE__*/ subclass<z.ZodString, ParsedStringDefinition>(
  "KubernetesString",
  z.ZodString,
  (schema, { parser: [format, validator, pattern] }) => {
    const { parse } = schema._zod;
    // This is for `z.toJSONSchema`. Ajv throws on a `format` that it has not been taught.
    schema._zod.bag.patterns = new Set([new RegExp(pattern)]);
    schema._zod.parse = (payload, context) => {
      const input = payload.value;
      const message = typeof input === "string" && faultOf(input, validator);
      if (message) payload.issues.push({ code: "invalid_format", format, input, message, inst: schema });
      return parse(payload, context);
    };
  },
);

function text(format: string, validator: runtime.Validator, pattern: string): z.ZodType {
  return new ParsedString({ type: "string", parser: [format, validator, pattern] });
}

/** Zod's integers end at 2^53. Past that, `loadYaml` gives a bigint and `JSON.parse` a rounded number. */
const Int64 = /*#__PURE__*/ subclass<z.ZodNumber>("KubernetesInt64", z.ZodNumber, (schema) => {
  // This is how `z.toJSONSchema` tells an integer. With no bounds it would list a union's types, which Ajv warns of.
  Object.assign(schema._zod.bag, { format: "safeint", minimum: -(2 ** 63), maximum: 2 ** 63 });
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
  return z.union(
    [text("quantity", runtime.quantity, runtime.textPatterns().quantity), z.number(), int64()],
    "Invalid input: expected a quantity",
  );
}

export function time(): z.ZodType {
  return text("time", runtime.time, runtime.textPatterns().time);
}

export function microTime(): z.ZodType {
  return text("micro-time", runtime.microTime, runtime.textPatterns().microTime);
}

export function bytes(): z.ZodType {
  return text("bytes", runtime.bytes, runtime.textPatterns().bytes);
}

/** Free-form data. Null counts as absent. */
export function any(): z.ZodType {
  return z.unknown().check(
    demanding("value", ({ value: input, issues }) => {
      if (input == null)
        issues.push({ code: "custom", message: "Invalid input: expected a value", input, continue: true });
    }),
  );
}

export function scalar(): z.ZodType {
  return z.union([z.string(), z.number(), z.boolean(), int64()], "Invalid input: expected a string, number or boolean");
}

/** A value under a CRD's `additionalProperties: true`. The server would prune every field of an object in it. */
export function fieldless(): z.ZodType {
  return any().check(demanding("fieldless", (payload) => addIssues(payload, runtime.fieldless)));
}

// Go reads "" as an unset field, so many enums let it pass. It is no value to offer in a message or a form.
const EnumOrEmpty = /*#__PURE__*/ subclass<z.ZodEnum>("KubernetesEnum", z.ZodEnum, (schema) => {
  const { parse } = schema._zod;
  schema._zod.parse = (payload, context) => (payload.value === "" ? payload : parse(payload, context));
});

export function enumOrEmpty(values: string[]): z.ZodType {
  return new EnumOrEmpty(z.enum(values).def);
}

/** An enum that the interface has as a plain string, so its schema has the methods of one. */
export function stringIn(allowed: string[]): z.ZodType {
  const values = allowed.filter(Boolean);
  const schema = z.string().check(
    demanding({ enum: allowed }, ({ value, issues }) => {
      if (!allowed.includes(value)) issues.push({ code: "invalid_value", values, input: value });
    }),
  );
  return schema.meta({ enum: values });
}
