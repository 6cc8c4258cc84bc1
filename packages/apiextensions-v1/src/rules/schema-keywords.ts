// The rules for one schema's own keywords, which do not depend on where it stands.
import { parseFieldPath, usesOldSelf } from "@kubekinds/cel/internal";
import { linearPattern } from "@kubekinds/crd-runtime";
import { conflict, type Path, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IValidationRule } from "../../generated/types.js";
import { verifyFormatIsKnown } from "./schema-formats.js";
import { hasEntries, itemSchema, mapValueSchema, propertySchema, type SchemaNode, schemaAt } from "./schema-tree.js";

export function faultOfPattern(pattern: string): string | undefined {
  try {
    linearPattern(pattern).test("");
  } catch (error) {
    return /: ([^:]*)/.exec((error as Error).message)?.[1] ?? "it does not parse";
  }
}

export function re2Pattern(pattern: string, context: RuleContext, path: Path = ""): void {
  const fault = faultOfPattern(pattern);
  if (fault) context.invalid(path, pattern, `be an RE2 pattern, which has no lookarounds or backreferences (${fault})`);
}

export function checkValidationRule(validation: Wire<IValidationRule>, context: RuleContext): void {
  for (const field of ["rule", "message", "messageExpression"] as const) {
    if (validation[field]?.trim() === "" && validation[field] !== "")
      context.invalid(field, validation[field], "not be blank");
  }
  const [rule, message] = [validation.rule?.trim() ?? "", validation.message?.trim() ?? ""];
  if (/[\r\n]/.test(message)) context.invalid("message", message, "be one line");
  if (/[\r\n]/.test(rule) && !validation.message) context.required("message", "when the rule has several lines");
  if (validation.optionalOldSelf != null && rule && !usesOldSelf(rule)) {
    context.forbidden("optionalOldSelf", "unless the rule uses oldSelf");
  }
}

function verifyUnsupported(schema: SchemaNode, context: RuleContext): void {
  const refuse = (keyword: string, isSet: unknown, advice = ""): void => {
    if (isSet) context.forbidden([keyword], `in a CRD${advice && `; ${advice}`}`);
  };
  refuse("id", schema.id);
  refuse("$schema", schema.$schema);
  refuse("$ref", schema.$ref != null, "write the schema out in its place");
  refuse("definitions", hasEntries(schema.definitions), "write each schema out where it is used");
  refuse("dependencies", schema.dependencies, "use x-kubernetes-validations");
  refuse("patternProperties", hasEntries(schema.patternProperties), "use additionalProperties");
  refuse("additionalItems", schema.additionalItems != null);
  refuse("uniqueItems", schema.uniqueItems, 'use x-kubernetes-list-type: "set"');
  if (Array.isArray(schema.items) && schema.items.length > 0) context.invalid("items", schema.items, "be one schema");
  if (schema["x-kubernetes-preserve-unknown-fields"] === false) {
    context.invalid("x-kubernetes-preserve-unknown-fields", false, "be true, or left out");
  }
  if (hasEntries(schema.properties) && (schema.additionalProperties === false || mapValueSchema(schema))) {
    conflict(context, "additionalProperties", "properties");
  }
}

export function needsType(
  schema: SchemaNode,
  context: RuleContext,
  type: string,
  when: string,
  path: Path = "type",
): void {
  if (!schema.type) context.required(path, `${when}, and must be "${type}"`);
  else if (schema.type !== type) context.invalid(path, schema.type, `be "${type}" ${when}`);
}

function verifyMapListKeys(keys: string[], item: SchemaNode, context: RuleContext): void {
  const required = new Set(item.required);
  for (const [index, key] of keys.entries()) {
    const field = propertySchema(item, key);
    const path = ["items", "properties", key];
    if (!field) {
      context.invalid(["x-kubernetes-list-map-keys", index], key, "name one of the items' properties", "not-found");
      continue;
    }
    if (field.type === "object" || field.type === "array") {
      context.invalid([...path, "type"], field.type, "be a scalar type in a key of the list");
    }
    if (field.nullable) context.forbidden([...path, "nullable"], "on a key of the list");
    if (field.default == null && !required.has(key)) {
      context.required([...path, "default"], "on a key of the list, unless the items require that key");
    }
  }
}

/** The members of a set are compared whole, so they cannot also be merged part by part. */
function verifySetMembers(item: SchemaNode, context: RuleContext): void {
  const keyword = item.type === "array" ? "x-kubernetes-list-type" : "x-kubernetes-map-type";
  const fallback = item.type === "object" ? "granular" : "atomic";
  const isCompound = item.type === "array" || item.type === "object";
  if (isCompound && (item[keyword] ?? fallback) !== "atomic") {
    context.rule("atomicSet").error("invalid", ["items", keyword], 'must be "atomic" in the items of a set');
  }
}

function verifyListType(schema: SchemaNode, context: RuleContext): void {
  const listType = schema["x-kubernetes-list-type"];
  const keys = schema["x-kubernetes-list-map-keys"] ?? [];
  if (listType != null) needsType(schema, context, "array", "beside x-kubernetes-list-type");
  if (listType !== "map" && keys.length > 0) {
    context.error("invalid", "x-kubernetes-list-type", 'must be "map" beside x-kubernetes-list-map-keys');
  }
  if (listType === "map" && keys.length === 0)
    context.required("x-kubernetes-list-map-keys", 'in a list of type "map"');
  const item = itemSchema(schema);
  if (!item || (listType !== "map" && listType !== "set")) return;
  if (item.nullable) context.forbidden("items.nullable", `in a list of type "${listType}"`);
  if (listType === "set") verifySetMembers(item, context);
  else if (item.type === "object") verifyMapListKeys(keys, item, context);
  else needsType(item, context, "object", 'in a list of type "map"', "items.type");
}

export function checkJSONSchemaProps(schema: SchemaNode, context: RuleContext): void {
  verifyUnsupported(schema, context);
  verifyListType(schema, context);
  verifyFormatIsKnown(schema, context);
  if (schema["x-kubernetes-map-type"] != null) needsType(schema, context, "object", "beside x-kubernetes-map-type");
  for (const [index, { fieldPath }] of schema["x-kubernetes-validations"]?.entries() ?? []) {
    if (!fieldPath) continue;
    const names = /[\r\n]/.test(fieldPath) ? undefined : parseFieldPath(fieldPath, true);
    if (names && schemaAt(schema, names)) continue;
    const expected = `lead to a field of this schema, written as ".a.b" or ".a['b.c']"`;
    context.invalid(["x-kubernetes-validations", index, "fieldPath"], fieldPath, expected);
  }
}
