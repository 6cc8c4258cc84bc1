// A CRD's keywords as data, checked by the helpers that the validators use.
import * as runtime from "@kubekinds/runtime/internal";
import type * as z from "zod";

type Bound = "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf";
type Size = `${"min" | "max"}${"Length" | "Items" | "Properties"}`;

export interface Demands extends Partial<Record<Bound | Size, number>> {
  enum?: unknown[];
  pattern?: [matcher: { test(text: string): boolean }, source: string];
  format?: [test: (text: string) => boolean, name: string];
  required?: string[];
  absent?: string[];
  properties?: Record<string, Demands>;
  items?: Demands;
  additionalProperties?: Demands;
  allOf?: Demands[];
  anyOf?: Demands[];
  oneOf?: Demands[];
  not?: Demands;
}

function checkBounds(value: unknown, report: runtime.Report, demands: Demands): void {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, pattern, format } = demands;
  if (demands.enum) runtime.inEnum(value, report, demands.enum);
  if (minimum !== undefined) runtime.minimum(value, report, minimum);
  if (maximum !== undefined) runtime.maximum(value, report, maximum);
  if (exclusiveMinimum !== undefined) runtime.minimum(value, report, exclusiveMinimum, true);
  if (exclusiveMaximum !== undefined) runtime.maximum(value, report, exclusiveMaximum, true);
  if (multipleOf) runtime.multipleOf(value, report, multipleOf);
  runtime.lengthWithin(value, report, demands.minLength ?? 0, demands.maxLength);
  runtime.itemsWithin(value, report, demands.minItems ?? 0, demands.maxItems);
  runtime.entriesWithin(value, report, demands.minProperties ?? 0, demands.maxProperties);
  if (pattern) runtime.matches(value, report, ...pattern);
  if (format) runtime.hasFormat(value, report, ...format);
}

function validatorOf(demands: Demands): runtime.Validator {
  return (value, report) => {
    const { properties = {}, required = [], absent = [], allOf = [], anyOf, oneOf, not } = demands;
    checkBounds(value, report, demands);
    runtime.someFields(value, report, (fields) => {
      for (const [name, part] of Object.entries(properties)) runtime.field(fields, report, name, validatorOf(part));
      for (const name of required) runtime.requireField(fields, report, name);
      runtime.absentFields(fields, report, absent);
    });
    if (demands.items) runtime.everyItem(value, report, validatorOf(demands.items));
    if (demands.additionalProperties) runtime.everyValue(value, report, validatorOf(demands.additionalProperties));
    for (const part of allOf) validatorOf(part)(value, report);
    if (anyOf) runtime.anyOf(value, report, anyOf.map(validatorOf));
    if (oneOf) runtime.exactlyOneOf(value, report, oneOf.map(validatorOf));
    if (not) runtime.noneOf(value, report, validatorOf(not));
    return true;
  };
}

export function checkDemands({ value, issues }: z.core.ParsePayload, demands: Demands): void {
  for (const { path, message } of runtime.run(value, validatorOf(demands), { level: "schema" }, true).issues) {
    issues.push({ code: "custom", path, message, input: value, continue: true });
  }
}

export function demanding(schema: z.ZodType, demands: Demands): z.ZodType {
  return schema.check((payload) => checkDemands(payload, demands));
}
