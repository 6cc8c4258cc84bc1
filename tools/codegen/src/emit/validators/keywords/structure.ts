// The check of a value's type, and of its parts if it has any.
import { _, type Code } from "ajv/dist/core.js";
import type { Leaf, LoweredSchema } from "../../../lower/schema.js";
import { minorOf } from "../../../model/library.js";
import { type Check, call, inSequence, joined, REPORT } from "../code.js";
import type { Keyword, Site } from "../site.js";
import { LEVELS } from "./field.js";
import { writeStruct } from "./struct.js";
import { isAlwaysEnforced } from "./values.js";

function leafHelper(leaf: Leaf, { onNull }: LoweredSchema): string {
  if (leaf === "int32OrString" || leaf === "int64OrString") return "intOrString";
  if (leaf === "any") return onNull === "prune" || onNull === "default" ? "anyField" : "anyValue";
  // A union has already sent objects and lists elsewhere.
  return leaf === "scalar" ? "anyField" : leaf;
}

function collectionCheck(site: Site, helper: "list" | "map", part: LoweredSchema): Code {
  const { scope } = site;
  const { onNull, zeroValue, default: fallback, decodeAs, $ref } = part;
  const entry = scope.asValidator(site.subschema(part));
  if (onNull === "keep") return site.call(helper, entry, _`null`);
  if (onNull === "default") return site.call(helper, entry, scope.data(fallback), true);
  if (decodeAs === "string" && String(entry) === "string")
    return site.call(helper === "list" ? "stringList" : "stringMap");
  // The helpers take an empty object unless they are told otherwise.
  const isUsual = zeroValue === undefined || ((!!$ref || decodeAs === "map") && JSON.stringify(zeroValue) === "{}");
  return site.call(helper, entry, isUsual ? undefined : scope.data(zeroValue));
}

/** Where the forms differ in JSON type, the value's type picks one, and the faults found are exact. */
function unionCheck({ schema, scope, data, subschema, call: callHelper }: Site): Code {
  const forms = schema.union ?? [];
  const validators = forms.map((form) => scope.asValidator(subschema(form)));
  const kinds = forms.map(({ type, decodeAs }) => (decodeAs === "scalar" ? decodeAs : type));
  const tests: Record<string, Code> = {
    array: _`Array.isArray(${data})`,
    boolean: _`typeof ${data} === "boolean"`,
    string: _`typeof ${data} === "string"`,
    scalar: _`typeof ${data} !== "object"`,
  };
  const [first, ...others] = kinds.map((kind = "" as never, index) => ({
    kind,
    test: tests[kind],
    check: call(validators[index] as Code, data, REPORT),
  }));
  if (first?.kind !== "object" || others.some(({ test }) => !test) || new Set(kinds).size < kinds.length) {
    return _`${data} != null && ${callHelper("anyOf", scope.constant(_`[${joined(validators, ", ")}]`))}`;
  }
  return _`(${others.reduceRight((rest, { test, check }) => _`${test} ? ${check} : ${rest}`, first.check)})`;
}

function typeCheck(site: Site): Code {
  const { schema, scope } = site;
  switch (schema.decodeAs) {
    case "struct":
      return writeStruct(site);
    case "list":
      // Items are paired with their previous selves by their keys, so those must be known first.
      return inSequence([
        !!schema.uniqueBy?.length && site.call("pairedBy", scope.data(schema.uniqueBy)),
        collectionCheck(site, "list", schema.items as LoweredSchema),
      ]);
    case "map":
      return collectionCheck(site, "map", schema.additionalProperties as LoweredSchema);
    case "union":
      return unionCheck(site);
    default:
      return site.call(leafHelper(schema.decodeAs as Leaf, schema));
  }
}

/** Under a string format, the server passes any string or list, unless the type is a number's. */
function typeOrFormatCheck(site: Site): Check {
  const { type, format, decodeAs, "x-kubernetes-preserve-unknown-fields": preserves } = site.schema;
  if (!isAlwaysEnforced(format) || !type || type === "integer" || type === "number") return typeCheck(site);
  const standsIn = site.call("passesByFormat", type, preserves);
  if (decodeAs !== "struct") return _`(${standsIn} || ${typeCheck(site)})`;
  site.gen.if(_`!${standsIn}`);
  const check = typeCheck(site);
  site.gen.endIf();
  return _`(${standsIn} || ${check})`;
}

function referenceCheck(site: Site): Code {
  const { schema, scope } = site;
  const validator = site.resolve(schema.$ref as string);
  if (!schema.embedding) return schema.builtIn ? site.call("asBuiltIn", validator) : call(validator, site.data, REPORT);
  const { release, level, wider } = schema.embedding;
  const members = [
    _`shared: ${validator}, level: ${LEVELS[level]}, release: ${minorOf(release)}`,
    schema.narrower && _`narrower: ${scope.asValidator(site.subschema(schema.narrower))}`,
    wider && _`wider: ${scope.data(wider)}`,
  ];
  return site.call("embedded", scope.constant(_`{ ${joined(members, ", ")} }`));
}

/** The helpers for lists and maps pass over a null that is kept, but its enum still refuses it. */
function nullEntryCheck({ schema, scope, call: callHelper }: Site): Check {
  const entry = schema.decodeAs === "map" ? schema.additionalProperties : schema.items;
  if (!(entry && entry.onNull === "keep") || entry.acceptsNull) return undefined;
  return callHelper(schema.items ? "everyItem" : "everyValue", undefined, scope.data(entry.enum ?? []));
}

export const STRUCTURE_KEYWORDS: readonly Keyword[] = [
  { keywords: ["decodeAs"], check: (site) => [typeOrFormatCheck(site), nullEntryCheck(site)] },
  { keywords: ["$ref"], check: referenceCheck },
];
