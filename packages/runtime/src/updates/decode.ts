// These two walks are on every write, so they make no lists of entries, and delete no field that they can avoid adding.
import { type Fields, isObject, setOwn, toPlain } from "@kubekinds/runtime/internal";
import { type Context, isKept, isKnown, partOf, type Structure } from "./structure.js";

/**
 * A copy of a well-shaped value, as it is after the server has read it into Go structs: with no nulls, no unknown
 * fields, and no zero values but those of pointers.
 */
export function decode(structure: Structure, value: unknown, context: Context): unknown {
  if (typeof value !== "object") return structure.decode ? structure.decode(value as never, context) : value;
  const { items, fields, values } = structure;
  if (items && Array.isArray(value)) return value.map((item) => decode(items, item, context));
  if (!(fields || values) || !isObject(value))
    return structure.decode ? structure.decode(value as never, context) : toPlain(value);

  const decoded: Fields = {};
  for (const key of Object.keys(value)) {
    const part = partOf(structure, key);
    if (!part || value[key] == null || !isKnown(part, context)) continue;
    const field = decode(part, value[key], context);
    if (values || field !== part.zero) setOwn(decoded, key, field);
  }
  for (const key of structure.always ?? []) {
    const part = decoded[key] === undefined ? partOf(structure, key) : undefined;
    if (part?.fields && isKnown(part, context)) decoded[key] = decode(part, {}, context);
  }
  return decoded;
}

function isUnset(part: Structure, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value == null || value === part.zero;
  const size = part.items ? (value as unknown[]).length : part.values && Object.keys(value).length;
  return size === 0 && !part.keepsEmpty;
}

/** A struct that is given in part takes the rest from its default. */
function fillIn(structure: Structure, value: Fields, defaults: Fields, context: Context): void {
  for (const key of Object.keys(defaults)) {
    const part = partOf(structure, key);
    if (!part || !isKept(part, context)) continue;
    if (isUnset(part, value[key])) value[key] = decode(part, defaults[key], context);
    else if (part.fields) fillIn(part, value[key] as Fields, defaults[key] as Fields, context);
  }
}

/** Takes out the fields whose feature gates are off, and gives them. */
function dropGated(structure: Structure, value: Fields, context: Context): Fields {
  const gated: Fields = {};
  for (const key of Object.keys(value)) {
    const part = partOf(structure, key);
    if (!part || isKept(part, context)) continue;
    gated[key] = value[key];
    delete value[key];
  }
  return gated;
}

function isWritten(part: Structure, context: Context): boolean {
  return isKnown(part, context) && context.release < (part.omittedSince ?? Infinity);
}

/** Adds the fields that the server never leaves out. A quantity and an int-or-string are 0. */
function addUnset(structure: Structure, value: Fields, context: Context): void {
  const { always = [], unset } = structure;
  for (const key of context.json && unset ? Object.keys(unset) : []) {
    if (isWritten(partOf(structure, key) as Structure, context)) value[key] ??= unset?.[key];
  }
  for (const key of always) {
    const part = value[key] === undefined && partOf(structure, key);
    if (!part || !(context.json ? isKnown : isKept)(part, context)) continue;
    value[key] = decode(part, part.zero ?? (part.items ? [] : part.fields || part.values ? {} : 0), context);
    if (part.fields) setDefaults(part, value[key], context);
  }
}

/**
 * Changes a decoded value in place: drops its gated fields, fills in its defaults, and leaves out what is still unset.
 * A type's defaults come before those of its fields, as in the server's generated SetObjectDefaults functions.
 */
export function setDefaults(structure: Structure, value: unknown, context: Context): void {
  const { items, values, defaults, unset } = structure;
  if (items && Array.isArray(value)) for (const item of value) setDefaults(items, item, context);
  if (!isObject(value)) return;
  if (values) for (const entry of Object.values(value)) setDefaults(values, entry, context);
  if (!structure.fields) return;

  if (!context.skipsDefaults) {
    const gated = context.beforeStrategy ? {} : dropGated(structure, value, context);
    if (defaults) fillIn(structure, value, defaults, context);
    structure.setDefaults?.(value as never, context, gated as never);
  }
  for (const key of Object.keys(value)) {
    const part = partOf(structure, key);
    const field = value[key];
    if (part && !isUnset(part, field)) {
      if (typeof field === "object") setDefaults(part, field, context);
    } else {
      const staysEmpty = context.json === "sent" && part && field && unset?.[key] === null && isWritten(part, context);
      if (!staysEmpty) delete value[key];
    }
  }
  addUnset(structure, value, context);
}
