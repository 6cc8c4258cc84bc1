// Small pieces of JSON Schema, spelt so that Ajv's strict mode has nothing to say: no keyword of our own, no `format`,
// no list of types but a type and null, and a `type` wherever a keyword speaks of one.
import { withoutUndefined } from "../../model/visit.js";

export type JsonSchema = Record<string, unknown>;

export type JsonType = "object" | "array" | "string" | "number" | "integer" | "boolean";

export const NULL: JsonSchema = { type: "null" };

export function typed(type: JsonType, nullable: boolean | undefined): JsonSchema {
  return { type: nullable ? [type, "null"] : type };
}

export function conditional(condition: JsonSchema, consequence: JsonSchema): JsonSchema {
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword, and no function
  return { if: condition, then: consequence };
}

/** One schema for two: flat where their keywords differ, since editors and error messages read that best. */
export function both(first: JsonSchema, second: JsonSchema): JsonSchema {
  const [{ allOf: firstParts = [], ...own }, { allOf: secondParts = [], ...added }] = [
    withoutUndefined(first),
    withoutUndefined(second),
  ];
  // These have their meaning only beside one another.
  const family = (keyword: string): string =>
    /^(patternP|additionalP|p)roperties$/.test(keyword) ? "fields" : keyword;
  const taken = new Set(Object.keys(own).map(family));
  const clashes = Object.keys(added).some((keyword) => taken.has(family(keyword)));
  const allOf = [firstParts, clashes ? added : [], secondParts].flat();
  return { ...own, ...(!clashes && added), ...(allOf.length > 0 && { allOf }) };
}

/** Under `properties`, Ajv would take an inherited `constructor` for a field, and pass over `__proto__`. */
export function fieldSchemas(fields: readonly (readonly [name: string, schema: JsonSchema | false])[]): JsonSchema {
  const plain = fields.filter(([name]) => !(name in Object.prototype));
  const inherited = fields.filter(([name]) => name in Object.prototype).map(([name, schema]) => [`^${name}$`, schema]);
  return {
    ...(plain.length > 0 && { properties: Object.fromEntries(plain) }),
    ...(inherited.length > 0 && { patternProperties: Object.fromEntries(inherited) }),
  };
}

export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, (_key, part) => (typeof part === "bigint" ? Number(part) : part), indent);
}
