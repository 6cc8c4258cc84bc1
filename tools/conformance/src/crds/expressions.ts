// Makes one CRD of the expressions in crds/cel-expressions.txt. Each is a rule whose message is its number.
import type { JsonObject } from "../json.js";
import { crdOf, manifestOf, readCaseFile, withSpec } from "./cases.js";

// A value with a field of every type that CEL tells apart, which crds/cel-expressions.txt reads as `self`.

const text = { type: "string", maxLength: 40 };
const integer = { type: "integer" };
const listOf = (items: object, more: object = {}): object => ({ type: "array", maxItems: 8, items, ...more });
const mapOf = (values: object): object => ({ type: "object", maxProperties: 8, additionalProperties: values });
const objectOf = (properties: object, more: object = {}): object => ({ type: "object", properties, ...more });
const keyedBy = (key: string): object =>
  listOf(objectOf({ [key]: text, port: integer }, { required: [key] }), {
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": [key],
  });
const intOrString = { "x-kubernetes-int-or-string": true, maxLength: 40 };
const set = listOf(text, { "x-kubernetes-list-type": "set" });

const ports = [
  { name: "a", port: 1 },
  { name: "b", port: 2 },
];

/** Each field's schema and, if it is set, its value. */
const FIELDS: Record<string, [schema: object, value?: unknown]> = {
  text: [text, "héllo 🌍 World"],
  empty: [text, ""],
  unset: [text],
  nulled: [{ ...text, nullable: true }, null],
  pattern: [text, "^h.l+o"],
  badPattern: [text, "(a"],
  zero: [integer, 0],
  seven: [integer, 7],
  largest: [integer, 9223372036854775807n],
  half: [{ type: "number" }, 0.5],
  whole: [{ type: "number" }, 2],
  yes: [{ type: "boolean" }, true],
  port: [intOrString, 80],
  share: [intOrString, "25%"],
  when: [{ ...text, format: "date-time" }, "2024-02-29T23:30:15.123456789-08:00"],
  lowerWhen: [{ ...text, format: "date-time" }, "2024-02-29t23:30:15z"],
  day: [{ ...text, format: "date" }, "2024-03-01"],
  wait: [{ ...text, format: "duration" }, "2 days 3h"],
  blob: [{ ...text, format: "byte" }, "aGk="],
  slashBlob: [{ ...text, format: "byte" }, "//8="],
  numbers: [listOf(integer), [3, 1, 2]],
  none: [listOf(integer), []],
  ratios: [listOf({ type: "number" }), [1, 2.5]],
  waits: [listOf({ ...text, format: "duration" }), ["1h", "30m"]],
  words: [listOf(text), ["b", "a"]],
  gaps: [listOf({ ...text, nullable: true }), ["a", null]],
  mixed: [listOf(intOrString), [1, "a"]],
  set: [set, ["a", "b"]],
  otherSet: [set, ["c", "a"]],
  portLists: [listOf(keyedBy("name")), [ports, ports.toReversed(), [{ name: "b", port: 3 }, { name: "c" }]]],
  spaces: [keyedBy("namespace"), [{ namespace: "a" }, { namespace: "b" }]],
  labels: [mapOf(text), { a: "1", "x-y": "2", namespace: "3" }],
  weights: [mapOf({ type: "number" }), { a: 1 }],
  holes: [mapOf({ ...text, nullable: true }), { a: null }],
  inner: [objectOf({ name: text, deep: objectOf({ size: integer }) }), { name: "n" }],
  pairs: [listOf(objectOf({ a: integer, b: { type: "number" } })), [{ a: 1, b: 1 }, { b: 1, a: 1 }, { a: 1 }]],
  open: [
    listOf({ type: "object", "x-kubernetes-preserve-unknown-fields": true }),
    [{ a: [1] }, { a: [1] }, { a: [2] }, { b: 1 }],
  ],
  embedded: [
    { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
    { apiVersion: "v1", kind: "Pod", metadata: { name: "p" } },
  ],
  "a-b.c/d": [integer, 1],
  a__b: [integer, 2],
  namespace: [integer, 3],
  if: [integer, 4],
  constructor: [integer] as [object],
};

const PROPERTIES: object = Object.fromEntries(Object.entries(FIELDS).map(([name, [schema]]) => [name, schema]));

export const SUBJECT: object = Object.fromEntries(
  Object.entries(FIELDS).flatMap(([name, [, value]]) => (value === undefined ? [] : [[name, value]])),
);

const ERROR_MARK = "error: ";

const LINES: string[] = readCaseFile("cel-expressions.txt")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));

// Inside a list, an expression fails the rule only by having no value.
const rules = LINES.map((line, index) => ({
  rule: line.startsWith(ERROR_MARK) ? `[${line.slice(ERROR_MARK.length)}].size() == 1` : line,
  message: `<${index}>`,
}));

export const EXPRESSIONS_CRD: object = crdOf(
  "Expressions",
  withSpec(PROPERTIES, { "x-kubernetes-validations": rules }),
);

export const EXPECTED_ERRORS: string[] = LINES.filter((line) => line.startsWith(ERROR_MARK));

export function subjectWith(changes: object = {}): JsonObject {
  return manifestOf("Expressions", { spec: { ...SUBJECT, ...changes } });
}

/** The expressions that the faults are about. Any other fault stands as its message. */
export function failedExpressions(faults: { message: string }[]): string[] {
  return faults.map(({ message }) => LINES[Number(/<(\d+)>/.exec(message)?.[1])] ?? message);
}
