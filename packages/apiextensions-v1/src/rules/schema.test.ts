import { CustomResourceValidation } from "@kubekinds/apiextensions-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const base = { openAPIV3Schema: { type: "object" } };

/** Rows of a title, a schema, and the issues expected at paths below that schema. */
function table(place, wrap, rows) {
  const below = (issue) => issue.replace(/\S+$/, (path) => `${place}.${path}`.replace('.["', '["'));
  ruleTable(
    CustomResourceValidation,
    base,
    rows.map(([title, schema, issues, options]) => [
      title,
      { openAPIV3Schema: wrap(schema) },
      issues.map(below),
      options,
    ]),
  );
}
const atRoot = (rows) => table("openAPIV3Schema", (schema) => ({ type: "object", ...schema }), rows);
const inField = (rows) => table("openAPIV3Schema.properties.spec", (spec) => object({ spec }), rows);

const [LIST, KEYS, MAP] = ["x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type"];
const [PRESERVE, EMBEDDED] = ["x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"];
const [INT_OR_STRING, RULES] = ["x-kubernetes-int-or-string", "x-kubernetes-validations"];
const text = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const list = (items, rest = {}) => ({ type: "array", items, ...rest });
const keyed = (items) => list(items, { [LIST]: "map", [KEYS]: ["name"] });
const resource = (rest) => ({ type: "object", [EMBEDDED]: true, [PRESERVE]: true, ...rest });
const ruled = (rule) => object({ name: text }, { [RULES]: [{ rule: "true", ...rule }] });
const intOrString = [{ type: "integer" }, text];

describe("keywords", () => {
  inField([
    ["no type", {}, ["required type"]],
    ["no type, with anything allowed", { [PRESERVE]: true }, []],
    ["type null", { type: "null" }, ["enum type"]],
    ["a list with no items", { type: "array" }, ["required items"]],
    ["a tuple", list([text]), ["invalid items"]],
    ["a reference", { ...text, $ref: "#/name" }, ["forbidden $ref"]],
    ["uniqueItems", list(text, { uniqueItems: true }), ["forbidden uniqueItems"]],
    ["fields and a map", object({ name: text }, { additionalProperties: text }), ["forbidden additionalProperties"]],
    ["fields and any others", object({ name: text }, { additionalProperties: true }), []],
    ["preserve: false", { ...text, [PRESERVE]: false }, [`invalid ${PRESERVE}`]],
    ["int-or-string and preserve", { [INT_OR_STRING]: true, [PRESERVE]: true }, [`forbidden ${PRESERVE}`]],
    ["a pattern that only RE2 takes", { ...text, pattern: "(?i)^[[:alpha:]]+\\z" }, []],
    ["a lookahead", { ...text, pattern: "^(?!kube)" }, ["invalid pattern"]],
    ["an unknown format", { ...text, format: "colour" }, ["warning invalid format"]],
    ["an unknown format in 1.33", { ...text, format: "colour" }, [], { kubernetesVersion: "1.33" }],
    ["a misspelt keyword", { ...text, maxlength: 1 }, ["unknown-field maxlength"]],
    ["a misspelt keyword in items", list({ ...text, maxlength: 1 }), ["warning unknown-field items.maxlength"]],
  ]);
});

describe("lists and maps", () => {
  inField([
    ["a list type on text", { ...text, [LIST]: "set" }, ["invalid type"]],
    ["a list type with no type", { [PRESERVE]: true, [LIST]: "set" }, ["required type"]],
    ["a map type on text", { ...text, [MAP]: "atomic" }, ["invalid type"]],
    ["a set of objects", list(object({}), { [LIST]: "set" }), [`invalid items.${MAP}`]],
    ["a set of atomic objects", list(object({}, { [MAP]: "atomic" }), { [LIST]: "set" }), []],
    ["a set of nulls", list({ ...text, nullable: true }, { [LIST]: "set" }), ["forbidden items.nullable"]],
    ["keys with no list type", list(text, { [KEYS]: ["name"] }), [`invalid ${LIST}`]],
    ["a map list with no keys", list(object({}), { [LIST]: "map" }), [`required ${KEYS}`]],
    ["a map list of text", keyed(text), ["invalid items.type"]],
    ["a key that is no field", keyed(object({})), [`not-found ${KEYS}[0]`]],
    ["an optional key", keyed(object({ name: text })), ["required items.properties.name.default"]],
    [
      "a key that may be null",
      keyed(object({ name: { ...text, nullable: true } }, { required: ["name"] })),
      ["forbidden items.properties.name.nullable"],
    ],
    ["a defaulted key", keyed(object({ name: { ...text, default: "main" } })), []],
    [
      "a list as key",
      keyed(object({ name: list(text) }, { required: ["name"] })),
      ["invalid items.properties.name.type"],
    ],
  ]);
});

describe("conditions", () => {
  inField([
    ["a type", { ...text, oneOf: [text] }, ["forbidden oneOf[0].type"]],
    [
      "a deep default",
      object({}, { not: { properties: { a: { default: 1 } } } }),
      ["forbidden not.properties.a.default"],
    ],
    ["metadata", object({}, { not: { properties: { metadata: {} } } }), ["forbidden not.properties.metadata"]],
    ["int-or-string", { [INT_OR_STRING]: true, anyOf: intOrString }, []],
    ["int-or-string under allOf", { [INT_OR_STRING]: true, allOf: [{ anyOf: intOrString }] }, []],
    [
      "int-or-string the other way round",
      { [INT_OR_STRING]: true, anyOf: intOrString.toReversed() },
      ["forbidden anyOf[0].type", "forbidden anyOf[1].type"],
    ],
  ]);
  atRoot([["an undeclared field", { anyOf: [{ properties: { size: {} } }] }, ["not-found anyOf[0].properties.size"]]]);
});

describe("resources", () => {
  atRoot([
    ["a root that is text", text, ["invalid type"]],
    [
      "described metadata",
      { properties: { metadata: { type: "object", description: "a" } } },
      ["forbidden properties.metadata.description"],
    ],
    [
      "a resource in a resource's metadata",
      { properties: { pod: resource({ properties: { metadata: resource() } }) } },
      [`forbidden properties.pod.properties.metadata.${EMBEDDED}`],
    ],
    ["a root that is a map", { additionalProperties: text }, ["forbidden additionalProperties"]],
    ["a nullable root", { nullable: true }, ["forbidden nullable"]],
    ["a numeric kind", object({ kind: { type: "integer" } }), ["invalid properties.kind.type"]],
    ["a default kind", object({ kind: { ...text, default: "Lamp" } }), ["forbidden properties.kind.default"]],
    ["a narrowed name", object({ metadata: object({ name: { ...text, maxLength: 9 } }) }), []],
    ["other metadata", object({ metadata: object({ uid: text }) }), ["forbidden properties.metadata.properties.uid"]],
  ]);
  inField([["an embedded resource with no fields", { type: "object", [EMBEDDED]: true }, ["required properties"]]]);
});

describe("validation rules", () => {
  inField([
    ["a blank rule", ruled({ rule: " " }), [`invalid ${RULES}[0].rule`]],
    ["a long rule with no message", ruled({ rule: "1 <\n2" }), [`required ${RULES}[0].message`]],
    ["a long message", ruled({ message: "a\nb" }), [`invalid ${RULES}[0].message`]],
    ["a field path", ruled({ fieldPath: "['name']" }), []],
    ["a field path to nothing", ruled({ fieldPath: ".size" }), [`invalid ${RULES}[0].fieldPath`]],
    [
      "optionalOldSelf, with oldSelf only in a string",
      ruled({ rule: "self.name != 'oldSelf'", optionalOldSelf: true }),
      [`forbidden ${RULES}[0].optionalOldSelf`],
    ],
    ["oldSelf in a plain list", list(ruled({ rule: "self == oldSelf" })), [`invalid items.${RULES}[0].rule`]],
    ["oldSelf in a map list", keyed({ ...ruled({ rule: "self == oldSelf" }), required: ["name"] }), []],
  ]);
});

describe("defaults", () => {
  inField([
    ["of the wrong type", { ...text, default: 1 }, ["type default"]],
    ["outside an enum", { ...text, enum: ["red"], default: "blue" }, ["enum default"]],
    ["out of range", list({ type: "integer", maximum: 1 }, { default: [1, 2] }), ["range default[1]"]],
    ["against a pattern", { ...text, pattern: "^a", default: "b" }, ["invalid default"]],
    ["against a format", { ...text, format: "date", default: "today" }, ["invalid default"]],
    ["against a condition", { ...text, not: { enum: ["a"] }, default: "a" }, ["invalid default"]],
    ["with an unknown field", object({ name: text }, { default: { size: 1 } }), ["unknown-field default.size"]],
    ["with a preserved field", object({}, { [PRESERVE]: true, default: { size: 1 } }), []],
    [
      "without a required field, though that has a default",
      object({ name: { ...text, default: "a" } }, { required: ["name"], default: {} }),
      ["required default.name"],
    ],
    [
      "of a map's values, which the server skips",
      { type: "object", additionalProperties: { ...text, default: 1 } },
      [],
    ],
    ["a resource whose kind is a number", resource({ default: { apiVersion: "v1", kind: 1 } }), ["type default.kind"]],
    [
      "a resource with no apiVersion",
      resource({ default: { kind: "A b" } }),
      ["required default.apiVersion", "invalid default.kind"],
    ],
    ["or a malformed one", resource({ default: { apiVersion: "a/b/c", kind: "A" } }), ["invalid default.apiVersion"]],
    [
      "with a field where none may be",
      { type: "object", additionalProperties: false, default: { a: 1 } },
      ["forbidden default.a"],
    ],
    ["a resource with no kind", resource({ default: { apiVersion: "v1" } }), ["required default.kind"]],
    [
      "a malformed name in a resource",
      resource({ properties: { metadata: object({ name: { ...text, default: "a/b" } }) } }),
      ["invalid properties.metadata.properties.name.default"],
    ],
  ]);
});
