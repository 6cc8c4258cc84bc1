// The value keywords of CRDs, and the open schemas under allOf, anyOf, oneOf and not, which only add demands.
import { compileCelRules, immutabilityMessage, usesOldSelf } from "../../cel/index.js";
import { InputError } from "../../input-error.js";
import type { NamedType, Schema } from "../../model/schema.js";
import { formatCheckName } from "../../pattern/formats.js";
import { compilePattern } from "../../pattern/index.js";
import { literal } from "../literal.js";
import { allOf, REPORT, type Scope } from "./scope.js";

type Checks = (string | undefined | false)[];

/** Kubernetes 1.34 knows k8s-short-name and k8s-long-name, but enforces only what the release before it did. */
const NAME_FORMATS_SINCE = 35;

function matcher(pattern: string, scope: Scope): string {
  try {
    return scope.constant(compilePattern(pattern, (name) => scope.crdRuntime(name)));
  } catch (error) {
    throw new InputError(`the pattern ${(error as Error).message}`);
  }
}

function isTime(format: string): boolean {
  return format.replaceAll("-", "") === "datetime";
}

/** In every release. */
export function isEnforcedFormat(format: string = ""): boolean {
  return (
    isTime(format) || format === "password" || (formatCheckName(format) !== undefined && !format.startsWith("k8s"))
  );
}

function formatCheck({ type, format = "" }: Schema, scope: Scope): string | undefined {
  const name = formatCheckName(format);
  // Shipped packages have times, and must not need the CRD runtime for them.
  const test = isTime(format) ? scope.runtime("isDateTime") : name && scope.crdRuntime(name);
  if (!test) return undefined;
  const check = allOf([!type && scope.call("couldHaveFormat"), scope.call("hasFormat", test, literal(format))]);
  return format.startsWith("k8s") ? `(${REPORT}.release < ${NAME_FORMATS_SINCE} || ${check})` : check;
}

function bounds(schema: Schema, scope: Scope): Checks {
  const within = (helper: string, min?: number, max?: number): string | false =>
    (!!min || max !== undefined) && scope.call(helper, min ?? 0, max);
  return [
    schema.minimum !== undefined && scope.call("minimum", schema.minimum, schema.exclusiveMinimum),
    schema.maximum !== undefined && scope.call("maximum", schema.maximum, schema.exclusiveMaximum),
    !!schema.multipleOf && scope.call("multipleOf", schema.multipleOf),
    within("lengthWithin", schema.minLength, schema.maxLength),
    within("itemsWithin", schema.minItems, schema.maxItems),
    within("entriesWithin", schema.minProperties, schema.maxProperties),
    !!schema.pattern && scope.call("matches", matcher(schema.pattern, scope), literal(schema.pattern)),
  ];
}

function composites(schema: Schema, scope: Scope): Checks {
  const alternatives = (schemas: Schema[]): string =>
    scope.constant(`[${schemas.map((part) => scope.asFunction(openCheck(part, scope))).join(", ")}]`);
  return [
    ...(schema.allOf ?? []).map((part) => openCheck(part, scope)),
    schema.anyOf && scope.call("anyOf", alternatives(schema.anyOf)),
    schema.oneOf && scope.call("exactlyOneOf", alternatives(schema.oneOf)),
    schema.not && scope.call("noneOf", scope.asFunction(openCheck(schema.not, scope))),
  ];
}

function celChecks(schema: NamedType, scope: Scope): Checks {
  if (!schema["x-kubernetes-validations"]) return [];
  const inlined = scope.inlined(schema);
  const immutability = immutabilityMessage(inlined);
  if (immutability) return [scope.call("immutable", literal(immutability))];
  const { code, failures } = compileCelRules(inlined, {
    isResourceRoot: !!schema.kind || !!schema["x-kubernetes-embedded-resource"],
    use: (name) => scope.crdRuntime(name),
    hoist: (expression) => scope.constant(expression),
  });
  const warnings = failures.map(({ rule, reason }) => `the CEL rule ${literal(rule)} is not checked: ${reason}`);
  for (const warning of warnings) scope.warnings.add(warning);
  return [
    scope.call("celRules", code, usesOldSelf(inlined) || undefined),
    ...warnings.map((warning) => `${scope.runtime("uncheckedRule")}(${REPORT}, ${literal(warning)})`),
  ];
}

/** What a value of the right type must also meet. */
export function keywordChecks(schema: Schema, scope: Scope): Checks {
  if (!scope.isCustom) return bounds(schema, scope);
  const listType = schema["x-kubernetes-list-type"];
  const keys = listType === "map" ? scope.data(schema["x-kubernetes-list-map-keys"] ?? []) : undefined;
  const entry = schema.items ?? schema.additionalProperties;
  return [
    entry?.nullable && entry.enum && scope.call(everyEntryOf(schema), undefined, scope.data(entry.enum)),
    schema.enum && scope.call("inEnum", scope.data(schema.enum)),
    ...bounds(schema, scope),
    formatCheck(schema, scope),
    ...composites(schema, scope),
    (listType === "map" || listType === "set") && scope.call("distinctItems", keys),
    ...celChecks(schema, scope),
  ];
}

/**
 * Fills in defaults and demands required fields. The statements go where `value` is an object that has been entered.
 * An open schema does not know which fields are nullable, so it takes a null that outlives pruning as set.
 */
export function presenceStatements(schema: Schema, scope: Scope, isOpen = false): string[] {
  const fields = new Map(Object.entries(schema.properties ?? {}));
  const defaulted = [...fields].filter(([, field]) => field.default !== undefined);
  return [
    ...defaulted.map(([name, field]) =>
      scope.call("defaultField", literal(name), scope.data(field.default), field.nullable),
    ),
    ...(schema.required ?? [])
      .filter((name) => fields.get(name)?.default === undefined)
      .map((name) => scope.call("requireField", literal(name), isOpen || fields.get(name)?.nullable)),
  ];
}

/** Goes before the check of a map list's items. */
export function pairing(schema: Schema, scope: Scope): string | undefined {
  const keys = scope.isCustom ? schema["x-kubernetes-list-map-keys"] : undefined;
  return keys && scope.call("pairedBy", scope.data(keys));
}

/** `items` says nothing of a map, nor `additionalProperties` of a list. */
export function everyEntryOf(schema: Schema): string {
  return schema.items ? "everyItem" : "everyValue";
}

const NARROWED_TYPES: Record<string, string> = { "int-or-string": "intOrString", int32: "int32" };

/** A check that speaks only of what the schema names: it knows no unknown fields. */
export function openCheck(schema: Schema, scope: Scope): string {
  const members = (part: Schema): string | undefined => part.enum && scope.data(part.enum);
  const statements = [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
      const check = openCheck(field, scope);
      return check === "true" ? [] : scope.call("field", literal(name), scope.asFunction(check), members(field));
    }),
    ...presenceStatements(schema, scope, true),
    ...(schema.absent ? [scope.call("absentFields", scope.data(schema.absent))] : []),
  ];
  const entry = schema.items ?? schema.additionalProperties;
  const narrowedType = schema.format && Object.hasOwn(NARROWED_TYPES, schema.format) && NARROWED_TYPES[schema.format];
  return allOf([
    narrowedType && scope.call(narrowedType),
    statements.length > 0 &&
      scope.call("someFields", scope.constant(`(value, ${REPORT}) => { ${statements.join("; ")}; }`)),
    pairing(schema, scope),
    entry && scope.call(everyEntryOf(schema), scope.asFunction(openCheck(entry, scope)), members(entry)),
    ...keywordChecks(schema, scope),
  ]);
}
