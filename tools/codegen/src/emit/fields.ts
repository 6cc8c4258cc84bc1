import type { LoweredSchema } from "../lower/schema.js";

export interface Field {
  name: string;
  schema: LoweredSchema;
  /** The server insists on it. */
  required: boolean;
}

export function fieldsOf({ properties = {}, required }: LoweredSchema): Field[] {
  const names = new Set(required);
  return Object.entries(properties).map(([name, schema]) => ({ name, schema, required: names.has(name) }));
}

/** The schema as its OpenAPI text has it, which is what the TypeScript types follow. */
export function asDocumented(schema: LoweredSchema): LoweredSchema {
  return { ...schema, ...schema.documented };
}
