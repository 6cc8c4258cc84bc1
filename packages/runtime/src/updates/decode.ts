import { type Fields, isObject, setOwn, toPlain } from "@kubekinds/runtime/internal";
import { type Context, isKept, isKnown, partOf, type Structure } from "./structure.js";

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

function isUnset(part: Structure, value: unknown): boolean {
  if (value === undefined || value === part.zero) return true;
  return !!(part.items || part.values) && !part.keepsEmpty && Object.keys(value as object).length === 0;
}

/** What the server writes for a field that it never leaves out. A quantity and an int-or-string are 0. */
function zeroOf(part: Structure, context: Context): unknown {
  return decode(part, part.zero ?? (part.items ? [] : part.fields || part.values ? {} : 0), context);
}

/** A struct that is given in part takes the rest from its default. */
function fillIn(structure: Structure, value: Fields, defaults: Fields, context: Context): void {
  for (const [key, fallback] of Object.entries(defaults)) {
    const part = partOf(structure, key);
    if (!part || !isKept(part, context)) continue;
    if (isUnset(part, value[key])) value[key] = decode(part, fallback, context);
    else if (part.fields) fillIn(part, value[key] as Fields, fallback as Fields, context);
  }
}

/**
 * Changes a decoded value in place: drops its gated fields, fills in its defaults, and leaves out what is still unset.
 * A type's defaults come before those of its fields, as in the server's generated SetObjectDefaults functions.
 */
export function setDefaults(structure: Structure, value: unknown, context: Context): void {
  const { items, values, defaults, always } = structure;
  if (items && Array.isArray(value)) for (const item of value) setDefaults(items, item, context);
  if (!isObject(value)) return;
  if (values) for (const entry of Object.values(value)) setDefaults(values, entry, context);
  if (!structure.fields) return;

  const gated = Object.entries(value).filter(([key]) => !isKept(partOf(structure, key) ?? {}, context));
  for (const [key] of gated) delete value[key];
  if (defaults) fillIn(structure, value, defaults, context);
  structure.setDefaults?.(value as never, context, Object.fromEntries(gated) as never);
  for (const [key, field] of Object.entries(value as Fields)) {
    const part = partOf(structure, key);
    if (!part || isUnset(part, field)) delete value[key];
    else setDefaults(part, field, context);
  }
  for (const key of always ?? []) {
    const part = partOf(structure, key) as Structure;
    if (isKept(part, context)) value[key] ??= zeroOf(part, context);
  }
}
