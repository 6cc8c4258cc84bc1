// What a structure says beyond the fields and their types.
import { ownValue } from "@kubekinds/runtime/internal";
import type { LoweredType } from "../../lower/schema.js";
import { OBJECT_META } from "../../model/library.js";

/** What a package's `src/defaults` says of one type. Functions are given as code. */
export interface TypeDefaults {
  /** By field. */
  defaults?: Record<string, unknown>;
  /** Whether Go declares a field as a pointer, where `isPointer` would guess otherwise. */
  pointers?: Record<string, boolean>;
  decode?: string | undefined;
  setDefaults?: string | undefined;
}

/**
 * Whether the server tells a field's zero value from an absent field, as it always does in a custom resource. OpenAPI
 * does not say, so this goes by Kubernetes' API conventions: an optional number, boolean or struct is a pointer, but
 * for metadata and a kind's spec and status.
 */
export function isPointer(type: LoweredType, name: string, { pointers }: TypeDefaults): boolean {
  if (type.custom) return true;
  const field = type.properties?.[name] ?? {};
  const isPartOfKind = field.$ref === OBJECT_META || (!!type.kind && ["metadata", "spec", "status"].includes(name));
  const isUsuallyPointer = !!field.$ref || ["integer", "number", "boolean"].includes(field.type ?? "");
  return ownValue(pointers, name) ?? (isUsuallyPointer && !isPartOfKind && !type.documented?.required?.includes(name));
}

/** Go writes a struct, a quantity or a required field even when it is unset, unless it is a pointer. */
export function alwaysWritten(
  type: LoweredType,
  written: TypeDefaults,
  resolve: (ref: string) => LoweredType,
): string[] {
  return Object.entries(type.properties ?? {}).flatMap(([name, field]) => {
    const { decodeAs = "" } = field.$ref ? resolve(field.$ref) : field;
    const isNullWhenUnset = ["any", "union", "time", "microTime"].includes(decodeAs);
    const isWritten = !!field.$ref || type.documented?.required?.includes(name);
    return isWritten && !isNullWhenUnset && !isPointer(type, name, written) ? [name] : [];
  });
}
