// What `defineKind` must know to write one of our schemas into a CRD, and cannot read from Zod's own definitions.
import * as z from "zod";
import { asZod, type Schema } from "./subclass.js";
import type { ValueValidation } from "./value-validation.js";

/** How server-side apply merges a value. Parsing takes no notice of it. */
export interface Merging {
  /** The fields that identify a list's items. With none, the list is a set. */
  keys?: string[];
  /** What the server reads for a key that is left out. */
  defaults?: Record<string, unknown>;
  atomic?: boolean;
}

/** It is part of the definition, which Zod passes on to each copy of a schema. */
export function merged<Given extends Schema>(given: Given, merging: Merging | undefined): Given {
  const schema = asZod(given);
  return merging ? (schema.clone(z.core.util.mergeDefs(schema.def, { merging }), { parent: true }) as Given) : given;
}

export function mergingOf(schema: z.core.$ZodType): Merging | undefined {
  return (schema._zod.def as { merging?: Merging }).merging;
}

/** What a check of ours demands: a CRD's keywords, any value but null, or no field in any object. */
export type Demand = ValueValidation | "value" | "fieldless";

export function demanding<Value>(demand: Demand, check: z.core.CheckFn<Value>): z.core.$ZodCheck<Value> {
  const made = z.core._check(check);
  Object.assign(made._zod.def, { demand });
  return made;
}

export function demandOf(check: z.core.$ZodCheck<never>): Demand | undefined {
  return (check._zod.def as { demand?: Demand }).demand;
}
