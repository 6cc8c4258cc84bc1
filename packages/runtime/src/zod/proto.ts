// Zod drops the key `__proto__` in silence. In a manifest it is a user's text like any other.
import { isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import * as z from "zod";
import type { Payload } from "./subclass.js";

export const PROTO = "__proto__";

export function keepProto(payload: Payload, input: unknown, schema: z.core.$ZodType): void {
  if (!isObject(input) || payload.value === input) return;
  const field = ownValue(input, PROTO);
  const { data, error } = z.safeParse(schema, field);
  if (field !== undefined && !error) setOwn(payload.value as object, PROTO, data);
  for (const { path, message } of error?.issues ?? []) {
    payload.issues.push({ code: "custom", path: [PROTO, ...path], message, input: field });
  }
}

export function hasProto(input: unknown): boolean {
  return isObject(input) && Object.hasOwn(input, PROTO);
}
