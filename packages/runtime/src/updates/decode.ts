import { type Fields, isObject, setOwn, toPlain } from "@kubekinds/runtime/internal";
import { type Context, isKnown, partOf, type Structure } from "./structure.js";

/**
 * A copy of a well-shaped value, as it is after the server has read it into Go structs: with no nulls, no unknown
 * fields, and no zero values but those of pointers.
 */
export function decode(structure: Structure, value: unknown, context: Context): unknown {
  const { items, fields, values } = structure;
  if (items && Array.isArray(value)) return value.map((item) => decode(items, item, context));
  if (!(fields || values) || !isObject(value))
    return structure.decode ? structure.decode(value as never, context) : toPlain(value);

  const decoded: Fields = {};
  for (const [key, given] of Object.entries(value)) {
    const part = partOf(structure, key);
    if (!part || given == null || !isKnown(part, context)) continue;
    const field = decode(part, given, context);
    if (values || field !== part.zero) setOwn(decoded, key, field);
  }
  for (const key of structure.always ?? []) {
    const part = partOf(structure, key);
    if (part?.fields && isKnown(part, context)) decoded[key] ??= decode(part, {}, context);
  }
  return decoded;
}
