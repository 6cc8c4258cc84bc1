// Go reads "" as an unset field, so many enums let it pass. It is no value to offer in a message or a form.
import * as z from "zod";
import { subclass } from "./subclass.js";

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
  const schema = z.string().check(({ value, issues }) => {
    if (!allowed.includes(value)) issues.push({ code: "invalid_value", values, input: value });
  });
  return schema.meta({ enum: values });
}
