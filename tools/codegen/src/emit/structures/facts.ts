// What a structure says beyond the fields and their types.
import { ownValue } from "@kubekinds/runtime/internal";
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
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

/** How server-side apply and a strategic merge patch treat the value, and a list's items. */
export function mergeFacts(schema: LoweredSchema, isCustom: boolean): { ofValue: object; ofItems: object } {
  const strategies = schema["x-kubernetes-patch-strategy"]?.split(",") ?? [];
  const retainKeys = strategies.includes("retainKeys") || undefined;
  if (!schema.items) {
    const atomic = schema["x-kubernetes-map-type"] === "atomic" || undefined;
    return { ofValue: { atomic, retainKeys, replaced: strategies.includes("replace") || undefined }, ofItems: {} };
  }
  const patchKey = strategies.includes("merge") ? (schema["x-kubernetes-patch-merge-key"] ?? "") : undefined;
  const keysByType = { map: schema["x-kubernetes-list-map-keys"], set: [], atomic: undefined };
  const listType = schema["x-kubernetes-list-type"];
  // With no list type, server-side apply goes by the patch strategy. A CRD has only list types, so merge() goes by them.
  const keys = listType ? keysByType[listType] : patchKey === undefined ? undefined : [patchKey].filter(Boolean);
  return { ofValue: { keys, mergeKey: isCustom && keys ? (keys[0] ?? "") : patchKey }, ofItems: { retainKeys } };
}
