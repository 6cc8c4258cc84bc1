// The check of one value: its JSON type first, then its keywords. Each is an expression on `value` that tells whether
// the value is present and of the right shape.
import { DECODE, FULL } from "@kubekinds/runtime/internal";
import { dereference, minorOf, OBJECT_META } from "../../model/library.js";
import type { Embedding, Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { everyEntryOf, isEnforcedFormat, keywordChecks, openCheck, pairing } from "./keywords.js";
import { allOf, REPORT, type Scope } from "./scope.js";

const GO_STRINGS = new Map<string | undefined, string>([
  ["byte", "bytes"],
  ["time", "time"],
  ["date-time", "time"],
  ["micro-time", "microTime"],
]);

function resolved(schema: Schema, scope: Scope): Schema {
  return dereference(schema, scope.target.apiPackage, scope.target.library).schema;
}

/** What a null item is read as. Undefined stands for an empty object, and null for leaving it be. */
function nullItem(item: Schema, inList: boolean, scope: Scope): [value: unknown, isDefault?: true] {
  const { type, format } = resolved(item, scope);
  if (item.nullable) return [null];
  if (scope.isCustom && item.default !== undefined) return [item.default, true];
  if (scope.isCustom) return [inList && !type && format !== "int-or-string" ? null : undefined];
  if (type === "object") return [undefined];
  if (format === "quantity") return ["0"];
  const zeros = { string: "", integer: 0, number: 0, boolean: false, array: [] };
  return [type ? zeros[type] : format === "int-or-string" ? 0 : null];
}

function collectionCheck(helper: "list" | "map", item: Schema, scope: Scope): string {
  const check = scope.asFunction(valueCheck({ ...item, nullable: false }, scope));
  const [zero, isDefault] = nullItem(item, helper === "list", scope);
  if (check === "string" && zero !== null && !isDefault)
    return scope.call(helper === "list" ? "stringList" : "stringMap");
  return scope.call(helper, check, zero === undefined ? undefined : scope.data(zero), isDefault);
}

function embeddedCheck(ref: string, { release, narrower, wider }: Embedding, scope: Scope): string {
  const members = [
    `shared: ${scope.validator(ref)}`,
    `level: ${scope.target.apiPackage.embeddedPods === "complete" && ref !== OBJECT_META ? FULL : DECODE}`,
    `release: ${minorOf(release)}`,
    narrower && `narrower: ${scope.asFunction(openCheck(narrower, scope))}`,
    wider && `wider: ${literal(wider)}`,
  ];
  return scope.call("embedded", scope.constant(`{ ${members.filter(Boolean).join(", ")} }`));
}

/** Where the alternatives differ in JSON type, the value's type picks one and the faults found are exact. */
function unionCheck(alternatives: Schema[], scope: Scope): string {
  const types = alternatives.map((alternative) => resolved(alternative, scope).type);
  const checks = alternatives.map((alternative) => valueCheck(alternative, scope));
  const [, second] = types;
  if (
    types.length === 2 &&
    types[0] === "object" &&
    (second === "array" || second === "boolean" || second === "string")
  ) {
    return `(${second === "array" ? "Array.isArray(value)" : `typeof value === "${second}"`} ? ${checks[1]} : ${checks[0]})`;
  }
  return `value != null && ${scope.call("anyOf", scope.constant(`[${checks.map((check) => scope.asFunction(check)).join(", ")}]`))}`;
}

/** What a CRD can demand of an object that lists no fields. */
function mapChecks({ required, prunesValues }: Schema, scope: Scope): (string | false | undefined)[] {
  if (!scope.isCustom) return [];
  return [
    prunesValues && scope.call("everyValue", scope.runtime("fieldless")),
    required && openCheck({ required }, scope),
  ];
}

function typeCheck(schema: Schema, scope: Scope): string {
  const { $ref, type, format } = schema;
  if ($ref && schema.embedding) return embeddedCheck($ref, schema.embedding, scope);
  if ($ref && scope.isCustom && !$ref.startsWith("#")) return scope.call("asBuiltIn", scope.validator($ref));
  if ($ref) return `${scope.validator($ref)}(value, ${REPORT})`;
  const anything: Schema = { nullable: true };
  switch (type) {
    case "object":
      return allOf([
        collectionCheck("map", schema.additionalProperties ?? anything, scope),
        ...mapChecks(schema, scope),
      ]);
    case "array":
      return allOf([pairing(schema, scope), collectionCheck("list", schema.items ?? anything, scope)]);
    case "string":
      if (scope.isCustom && isEnforcedFormat(format)) return scope.call("formattedString");
      return scope.call((!scope.isCustom && GO_STRINGS.get(format)) || "string");
    case "integer":
      return scope.call(format === "int32" ? "int32" : "int64");
    case "number":
    case "boolean":
      return scope.call(type);
  }
  if (format === "int-or-string") return scope.call("intOrString");
  if (scope.isCustom) {
    const entry = schema.items ?? schema.additionalProperties;
    const entries = entry && scope.call(everyEntryOf(schema), scope.asFunction(valueCheck(entry, scope)));
    return allOf([scope.call("anyField"), entries, ...mapChecks(schema, scope)]);
  }
  const alternatives = schema.anyOf ?? schema.oneOf;
  return alternatives ? unionCheck(alternatives, scope) : scope.call(format === "quantity" ? "quantity" : "anyValue");
}

function enumChecks({ enum: values, enumSpans = {} }: Schema, scope: Scope): string[] {
  if (!values || scope.isCustom) return [];
  return [
    scope.call("oneOf", scope.data(values)),
    ...Object.entries(enumSpans).map(([value, { since, until }]) =>
      scope.call("valueInReleases", literal(value), since && minorOf(since), until && minorOf(until)),
    ),
  ];
}

/** `further` are checks that come last. */
export function valueCheck(
  schema: Schema,
  scope: Scope,
  further: readonly (string | false | undefined)[] = [],
): string {
  const check = allOf([
    typeCheck(schema, scope),
    ...enumChecks(schema, scope),
    ...keywordChecks(schema, scope),
    ...further,
  ]);
  if (!schema.nullable || !scope.isCustom) return check;
  return schema.enum
    ? `(value === null ? ${scope.call("inEnum", scope.data(schema.enum))} : ${check})`
    : `value !== null && ${check}`;
}
