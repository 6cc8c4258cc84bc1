import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const RULES = "x-kubernetes-validations";
const ROOT = "spec.versions[0].schema.openAPIV3Schema";
const text = { type: "string" };
const short = { ...text, maxLength: 20 };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const list = (items, rest = {}) => ({ type: "array", items, ...rest });
const map = (values, rest = {}) => ({ type: "object", additionalProperties: values, ...rest });
const ruled = (schema, rule, rest = {}) => ({ ...schema, [RULES]: [{ rule, ...rest }] });

const definition = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "lamps.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { plural: "lamps", kind: "Lamp" },
    versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
  },
};
const withRoot = (root) => ({ "spec.versions.0.schema.openAPIV3Schema": root });

/** Rows of a title, the schema of `spec`, and the issues expected at paths below it. */
function inSpec(rows) {
  ruleTable(
    CustomResourceDefinition,
    definition,
    rows.map(([title, spec, issues, options]) => [
      title,
      withRoot(object({ spec })),
      issues.map((issue) => issue.replace(" ", ` ${ROOT}.properties.spec.`)),
      options,
    ]),
  );
}

describe("types", () => {
  const REFUSED = [`invalid ${RULES}[0].rule`];
  const fields = object({
    "a-b": short,
    namespace: short,
    size: { type: "integer" },
    when: { ...text, format: "date-time" },
    port: { "x-kubernetes-int-or-string": true },
    free: { "x-kubernetes-preserve-unknown-fields": true },
  });
  inSpec([
    ["a field by its escaped name", ruled(fields, "self.a__dash__b != ''"), []],
    ["and not in backquotes", ruled(fields, "self.`a-b` != ''"), REFUSED],
    ["one that is not there", ruled(fields, "self.name != ''"), REFUSED],
    ["one with no type", ruled(fields, "has(self.free)"), REFUSED],
    ["a reserved word", ruled(fields, "self.namespace != ''"), []],
    ["which 1.31 wants escaped", ruled(fields, "self.namespace != ''"), REFUSED, { kubernetesVersion: "1.31" }],
    ["unlike types", ruled(fields, "self.size == '1'"), REFUSED],
    ["an object and its old self", ruled(object({ a: object({}) }), "self.a == oldSelf.a"), []],
    ["two objects of one shape", ruled(object({ a: object({}), b: object({}) }), "self.a == self.b"), REFUSED],
    ["a format makes a type", ruled(fields, "self.when.getHours() > 0"), []],
    ["which is no string", ruled(fields, "self.when.startsWith('2')"), REFUSED],
    ["either of two types", ruled(fields, "self.port == 1 || self.port == 'a'"), []],
    ["a malformed pattern", ruled(short, "self.matches('[a')"), REFUSED],
    ["an optional oldSelf", ruled(short, "self == oldSelf.orValue(self)", { optionalOldSelf: true }), []],
    ["is not the value", ruled(short, "self == oldSelf", { optionalOldSelf: true }), REFUSED],
    ["a message", ruled(short, "true", { messageExpression: "1" }), [`invalid ${RULES}[0].messageExpression`]],
    ["a schema with no type", ruled(fields.properties.free, "true"), [`forbidden ${RULES}`]],
  ]);

  ruleTable(CustomResourceDefinition, definition, [
    ["the root sees its name", withRoot(ruled(object({}), "self.metadata.name != self.kind")), []],
    ["and no labels", withRoot(ruled(object({}), "has(self.metadata.labels)")), [`invalid ${ROOT}.${RULES}[0].rule`]],
  ]);
});

describe("estimated cost", () => {
  const COSTLY = [`limit ${RULES}[0].rule`];
  const pairs = "self.all(a, self.exists_one(b, a == b))";
  const pattern = "self.all(a, a.matches('^[a-z]+$'))";
  const same = ruled(text, "self == oldSelf");
  const size = object({ size: { type: "integer" } });
  inSpec([
    ["every pair of a long list", ruled(list(short), pairs), COSTLY],
    ["of a bounded one", ruled(list(short, { maxItems: 500 }), pairs), []],
    ["of one that is not bounded enough", ruled(list(short, { maxItems: 1000 }), pairs), COSTLY],
    ["a pattern on long strings", ruled(list(text, { maxItems: 100 }), pattern), COSTLY],
    ["on short ones", ruled(list(short, { maxItems: 100 }), pattern), []],
    ["on those of an enum", ruled(list({ ...text, enum: ["a"] }, { maxItems: 100 }), pattern), []],
    ["small items can be many", ruled(list(object({ name: short })), "self.all(a, a.name.contains('abcd'))"), COSTLY],
    [
      "required fields make them fewer",
      ruled(list(object({ name: short }, { required: ["name"] })), "self.all(a, a.name.contains('abcd'))"),
      [],
    ],
    ["a rule runs for each value of a map", map(same), [`limit additionalProperties.${RULES}[0].rule`]],
    ["which a bound makes few", map(same, { maxProperties: 20 }), []],
    ["a dot loses a map value's bound", ruled(map(short), "self.a.contains('b')"), COSTLY],
    ["brackets keep it", ruled(map(short), "self['a'].contains('b')"), []],
    [
      "an optional loses it too",
      ruled(list(short, { maxItems: 5 }), "oldSelf.orValue([]).all(a, a in self)", { optionalOldSelf: true }),
      COSTLY,
    ],
    [
      "a number as a string has no bound",
      ruled(size, "true", { messageExpression: "'not ' + string(self.size)" }),
      [`limit ${RULES}[0].messageExpression`],
    ],
    ["a format needs none", ruled(size, "true", { messageExpression: "'not %d'.format([self.size])" }), []],
  ]);

  const maps = (count) =>
    withRoot(
      object(Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}`, map(same, { maxProperties: 30 })]))),
    );
  ruleTable(CustomResourceDefinition, definition, [
    ["ten rules near the budget", maps(10), []],
    ["eleven are over the schema's", maps(11), [`limit ${ROOT}`]],
  ]);
});
