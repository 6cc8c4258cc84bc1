// Writes the structure of each named type: what defaulting, apply and merge() know of it (runtime's structure.ts).
import { featureGate, ownValue } from "@kubekinds/runtime/internal";
import { minorOf, splitRef } from "../../model/library.js";
import type { NamedType, Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, namespaceOf } from "../target.js";
import { alwaysWritten, isPointer, mergeFacts, type TypeDefaults } from "./facts.js";

export interface StructureTarget extends Pick<EmitTarget, "apiPackage" | "library"> {
  /** Only shipped packages have defaults of their own. */
  defaultsOf?: (typeName: string) => TypeDefaults;
}

const SCALARS: Record<string, string> = { string: "STRING", integer: "NUMBER", number: "NUMBER", boolean: "BOOLEAN" };

export function structureName(typeName: string): string {
  return `structureOf${typeName}`;
}

/** An object literal from properties that are already code. Those that are undefined are left out. */
export function objectCode(properties: Record<string, string | undefined>, spread?: string): string {
  const entries = Object.entries(properties).flatMap(([key, code]) => (code === undefined ? [] : `${key}: ${code}`));
  if (entries.length === 0) return spread ?? "{}";
  return `{ ${[...(spread ? [`...${spread}`] : []), ...entries].join(", ")} }`;
}

function dataCode(data: object): Record<string, string | undefined> {
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, value === undefined ? value : literal(value)]),
  );
}

/** `facts` are those of the field that holds the value. */
function valueCode(schema: Schema, target: StructureTarget, facts: object = {}, pointer = false): string {
  const { ofValue, ofItems } = mergeFacts(schema);
  const own = dataCode({ ...ofValue, ...facts });
  if (schema.$ref) {
    const [packageName, typeName] = splitRef(schema.$ref);
    const isForeign = packageName && packageName !== target.apiPackage.name;
    return objectCode(own, `${isForeign ? `${namespaceOf(packageName)}.` : ""}${structureName(typeName)}`);
  }
  if (schema.items) return objectCode({ items: valueCode(schema.items, target, ofItems), ...own });
  if (schema.additionalProperties)
    return objectCode({ values: valueCode(schema.additionalProperties, target), ...own });
  if (schema.properties) return structCode(schema, {}, target, own);
  if (schema["x-kubernetes-preserve-unknown-fields"] && target.apiPackage.decoding === "crd")
    return objectCode(own, "runtime.UNTYPED");
  const scalar = target.apiPackage.decoding === "go" && !pointer && SCALARS[schema.type ?? ""];
  return objectCode(own, `runtime.${scalar ? (schema.format === "byte" ? "BYTES" : scalar) : "VERBATIM"}`);
}

function fieldCode(field: Schema, pointer: boolean, target: StructureTarget): string {
  const facts = {
    since: field.since && minorOf(field.since),
    gate: featureGate(field.constraint?.gate ?? ""),
    until: field.until && minorOf(field.until),
    keepsEmpty: (field.items && pointer) || undefined,
  };
  return valueCode(field, target, facts, pointer);
}

function structCode(
  type: NamedType,
  written: TypeDefaults,
  target: StructureTarget,
  further: Record<string, string | undefined>,
): string {
  const { apiPackage, library } = target;
  const fields = Object.entries(type.properties ?? {});
  const always = apiPackage.decoding === "go" ? alwaysWritten(type, written, apiPackage, library) : [];
  const defaults = fields.flatMap(([name, field]) => {
    // A CRD's validator fills in its defaults. Those of scalars are here too, as they may be the keys of a list.
    const value = ownValue(written.defaults, name) ?? (typeof field.default === "object" ? undefined : field.default);
    return value === undefined ? [] : [[name, value]];
  });
  const facts = objectCode({
    always: always.length > 0 ? literal(always) : undefined,
    defaults: defaults.length > 0 ? literal(Object.fromEntries(defaults)) : undefined,
    values: type["x-kubernetes-preserve-unknown-fields"] ? "runtime.UNTYPED" : undefined,
    ...further,
  });
  // Only a computed key makes __proto__ a field.
  const key = (name: string): string => (name === "__proto__" ? `[${literal(name)}]` : literal(name));
  const parts = fields.map(
    ([name, field]) => `${key(name)}: ${fieldCode(field, isPointer(type, name, written), target)}`,
  );
  return `/*#__PURE__*/ runtime.struct(() => ({ ${parts.join(", ")} })${facts === "{}" ? "" : `, ${facts}`})`;
}

function namedTypeCode(name: string, type: NamedType, target: StructureTarget): string {
  const written = target.defaultsOf?.(name) ?? {};
  const hooks = { decode: written.decode, setDefaults: written.setDefaults };
  if (type.properties || (type.type === "object" && target.apiPackage.decoding === "go" && !type.additionalProperties))
    return structCode(type, written, target, { ...dataCode(mergeFacts(type).ofValue), ...hooks });
  // JSONSchemaPropsOrBool and its like hold a schema, or else something that is kept as it is.
  const alternative = type.anyOf?.[0]?.$ref;
  if (alternative)
    return `{ atomic: true, fields: () => ${valueCode({ $ref: alternative }, target)}.fields?.() ?? {} }`;
  if (!type.items && !type.additionalProperties && !type.$ref) return objectCode(hooks);
  return `/*#__PURE__*/ (() => (${valueCode(type, target)}))()`;
}

/** Statements that need `runtime`, and each package that is referred to, as namespaces. */
export function emitStructures(target: StructureTarget): string[] {
  const types = Object.entries(target.apiPackage.types);
  // A struct's fields are made on first use. Any other type reads its parts at once, so it comes last.
  const ordered = [...types.filter(([, type]) => type.properties), ...types.filter(([, type]) => !type.properties)];
  return ordered.map(
    ([name, type]) => `export const ${structureName(name)}: runtime.Structure = ${namedTypeCode(name, type, target)};`,
  );
}
