// What a structure says beyond the fields and their types.
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import type { GoField } from "../../model/go-fields.js";
import { minorOf } from "../../model/library.js";

/** What a package's `src/defaults` says of one type. Functions are given as code. */
export interface TypeDefaults {
  /** By field. */
  defaults?: Record<string, unknown>;
  decode?: string | undefined;
  setDefaults?: string | undefined;
}

const ZEROS: Record<string, unknown> = { string: "", int32: 0, int64: 0, number: 0, boolean: false };
const NULL_WHEN_UNSET = ["any", "union", "time", "microTime"];

/** Whether the server tells a field's zero value from an absent field, as it always does in a custom resource. */
export function isPointer(type: LoweredType, history: readonly GoField[] = []): boolean {
  return !!type.custom || !!history.at(-1)?.pointer;
}

/** The release from which Go leaves out an unset field that it wrote before. */
export function omittedSince(history: readonly GoField[] = []): number | undefined {
  const since = history[history.findLastIndex(({ written }) => written) + 1]?.since;
  return since ? minorOf(since) : undefined;
}

/** The fields that Go writes even when they are unset, as the runtime's `Structure` sorts them. */
export function writtenFields(
  type: LoweredType,
  goFields: ReadonlyMap<string, GoField[]>,
  resolve: (ref: string) => LoweredSchema,
): { always: string[]; unset: Record<string, unknown> } {
  const always: string[] = [];
  const unset: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(type.properties ?? {})) {
    const history = goFields.get(name);
    if (!history?.some(({ written }) => written)) continue;
    const { decodeAs = "" } = field.$ref ? resolve(field.$ref) : field;
    const isNull = isPointer(type, history) || NULL_WHEN_UNSET.includes(decodeAs);
    const isAlways = !isNull && !omittedSince(history) && (!!field.$ref || type.documented?.required?.includes(name));
    if (isAlways) always.push(name);
    if (!isAlways || !(field.$ref || decodeAs in ZEROS)) unset[name] = isNull ? null : (ZEROS[decodeAs] ?? null);
  }
  return { always, unset };
}
