// What a CRD demands of a value beyond its structure, as data. The validators' own helpers check it.
import * as runtime from "@kubekinds/runtime/internal";
import * as z from "zod";
import type { ValueKeywords } from "../custom/value-keywords.js";
import type { Validator } from "../report.js";
import { demanding } from "./facts.js";
import { asZod, type Schema } from "./subclass.js";

export interface ValueValidation extends ValueKeywords<ValueValidation> {
  required?: string[];
  /** Fields of a shared type that the CRD's copy of it lacks. */
  absent?: string[];
  properties?: Record<string, ValueValidation>;
  items?: ValueValidation;
  additionalProperties?: ValueValidation;
}

export function validatorOf(validation: ValueValidation): Validator {
  return (value, report) => {
    const { properties = {}, required = [], absent = [], items, additionalProperties } = validation;
    runtime.checkValueKeywords(value, report, validation, validatorOf);
    runtime.someFields(value, report, (fields) => {
      for (const [name, part] of Object.entries(properties)) runtime.field(fields, report, name, validatorOf(part));
      for (const name of required) runtime.requireField(fields, report, name);
      runtime.absentFields(fields, report, absent);
    });
    if (items) runtime.everyItem(value, report, validatorOf(items));
    if (additionalProperties) runtime.everyValue(value, report, validatorOf(additionalProperties));
    return true;
  };
}

/** Adds what a validator finds to Zod's issues. */
export function addIssues({ value, issues }: z.core.ParsePayload, validator: Validator): void {
  for (const { path, message } of runtime.run(value, validator, { level: "schema" }, true).issues) {
    issues.push({ code: "custom", path, message, input: value, continue: true });
  }
}

/** Zod cannot see into a check, so `keywords` tell `z.toJSONSchema` what it can say of this one. */
export function validated(schema: Schema, validation: ValueValidation, keywords?: z.GlobalMeta): z.ZodType {
  const checked = asZod(schema).check(demanding(validation, (payload) => addIssues(payload, validatorOf(validation))));
  return keywords ? checked.register(z.globalRegistry, keywords) : checked;
}
