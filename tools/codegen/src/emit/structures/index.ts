// Writes the structure of each named type: what defaulting, apply and merge() know of it (the runtime's structure.ts).
import { featureGate } from "@kubekinds/runtime/internal";
import { lowerPackage, lowerRef } from "../../lower/index.js";
import { mergeFacts } from "../../lower/merging.js";
import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import { type GoField, goFieldsOf } from "../../model/go-fields.js";
import { minorOf, splitRef } from "../../model/library.js";
import { mapValues } from "../../model/visit.js";
import { literal, quotedKey } from "../literal.js";
import { type EmitTarget, namespaceOf } from "../target.js";
import { isPointer, omittedSince, type TypeDefaults, writtenFields } from "./facts.js";

export interface StructureTarget extends Pick<EmitTarget, "apiPackage" | "library"> {
  /** Only shipped packages have defaults of their own. */
  defaultsOf?: (typeName: string) => TypeDefaults;
}

/** Properties whose values are already code. Those that are undefined are left out. */
type Properties = Record<string, string | undefined>;

interface Scope extends StructureTarget {
  isCustom: boolean;
}

/** The runtime's structures of the scalars that have a zero value. */
const SCALARS: Record<string, string> = {
  string: "STRING",
  bytes: "BYTES",
  int32: "NUMBER",
  int64: "NUMBER",
  number: "NUMBER",
  boolean: "BOOLEAN",
};

export function structureName(typeName: string): string {
  return `structureOf${typeName}`;
}

export function objectCode(properties: Properties, spread?: string): string {
  const entries = Object.entries(properties).flatMap(([key, code]) => (code === undefined ? [] : `${key}: ${code}`));
  if (entries.length === 0) return spread ?? "{}";
  return `{ ${[...(spread ? [`...${spread}`] : []), ...entries].join(", ")} }`;
}

function asCode(data: object): Properties {
  return mapValues({ ...data }, (value) => (value === undefined ? value : literal(value)));
}

/** `ofField` is what the field that holds the value adds. */
function valueCode(schema: LoweredSchema, scope: Scope, ofField: Properties = {}, pointer = scope.isCustom): string {
  const { $ref, decodeAs = "", items, additionalProperties } = schema;
  const { ofValue, ofItems } = mergeFacts(schema, scope.isCustom);
  const own = { ...asCode(ofValue), ...ofField };
  if ($ref) {
    const [owner, typeName] = splitRef($ref);
    const type = `${owner === scope.apiPackage.name ? "" : `${namespaceOf(owner)}.`}${structureName(typeName)}`;
    const copy = schema.embedding && literal(schema.embedding.merging ?? {});
    return objectCode(own, copy ? `runtime.embedded(${type}, ${copy})` : type);
  }
  if (items) return objectCode({ items: valueCode(items, scope, asCode(ofItems)), ...own });
  if (additionalProperties) return objectCode({ values: valueCode(additionalProperties, scope), ...own });
  if (scope.isCustom && (decodeAs === "any" || decodeAs === "union")) return objectCode(own, "runtime.UNTYPED");
  return objectCode(own, `runtime.${(!pointer && SCALARS[decodeAs]) || "VERBATIM"}`);
}

function fieldCode(type: LoweredType, field: LoweredSchema, history: GoField[] | undefined, scope: Scope): string {
  const pointer = isPointer(type, history);
  const keepsEmpty = (field.items || field.additionalProperties) && (pointer || field.constraint?.empty === false);
  const facts = {
    since: field.since && minorOf(field.since),
    until: field.until && minorOf(field.until),
    gate: featureGate(field.constraint?.gate ?? ""),
    omittedSince: omittedSince(history),
    keepsEmpty: (keepsEmpty && !scope.isCustom) || undefined,
  };
  return valueCode(field, scope, asCode(facts), pointer);
}

/** A CRD's validator fills in its defaults. Those of scalars are in its structures too, as they may be a list's keys. */
function scalarDefaults({ properties = {} }: LoweredType): object {
  const scalars = Object.entries(properties).filter(
    ([, field]) => !["object", "undefined"].includes(typeof field.default),
  );
  return Object.fromEntries(scalars.map(([name, field]) => [name, field.default]));
}

function structCode(type: LoweredType, written: TypeDefaults, scope: Scope): string {
  const goFields = goFieldsOf(scope.apiPackage, type.title);
  const { always, unset } = writtenFields(type, goFields, (ref) => lowerRef(ref, scope.apiPackage, scope.library).type);
  const defaults = { ...scalarDefaults(type), ...written.defaults };
  // Server-side apply takes any field in a CRD's object that lists none. Pruning drops it later.
  const isFreeForm = scope.isCustom && Object.keys(type.properties ?? {}).length === 0;
  const facts = objectCode({
    always: always.length > 0 ? literal(always) : undefined,
    unset: Object.keys(unset).length > 0 ? literal(unset) : undefined,
    defaults: Object.keys(defaults).length > 0 ? literal(defaults) : undefined,
    setDefaults: written.setDefaults,
    values: type.additionalProperties || isFreeForm ? "runtime.UNTYPED" : undefined,
    ...asCode(mergeFacts(type, scope.isCustom).ofValue),
  });
  const fields = Object.entries(type.properties ?? {}).map(
    ([name, field]) => `${quotedKey(name)}: ${fieldCode(type, field, goFields.get(name), scope)}`,
  );
  return `/*#__PURE__*/ runtime.struct(() => ({ ${fields.join(", ")} })${facts === "{}" ? "" : `, ${facts}`})`;
}

function namedTypeCode(type: LoweredType, scope: Scope): string {
  const written = scope.defaultsOf?.(type.title) ?? {};
  if (type.properties) return structCode(type, written, scope);
  // JSONSchemaPropsOrBool and its like hold a schema, or else something that is kept as it is.
  const $ref = !scope.isCustom && type.union?.[0]?.$ref;
  if ($ref) return `{ atomic: true, fields: () => ${valueCode({ $ref }, scope)}.fields?.() ?? {} }`;
  if (!type.items && !type.additionalProperties && !type.$ref) return objectCode({ decode: written.decode });
  return `/*#__PURE__*/ (() => (${valueCode(type, scope)}))()`;
}

/** Statements that need `runtime`, and each package that is referred to, as namespaces. */
export function emitStructures(target: StructureTarget): string[] {
  const types = lowerPackage(target.apiPackage, target.library).map(({ type }) => type);
  // A struct's fields are made on first use. Any other type reads its parts at once, so it comes last.
  const ordered = [...types.filter((type) => type.properties), ...types.filter((type) => !type.properties)];
  return ordered.map((type) => {
    const code = namedTypeCode(type, { ...target, isCustom: !!type.custom });
    return `export const ${structureName(type.title)}: runtime.Structure = ${code};`;
  });
}
