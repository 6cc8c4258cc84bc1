// Makes CRD schemas that no generator of CRDs would: keywords beside types that they do not speak of, fields with no type,
// and every form of additionalProperties. Many are illegal, so the caller asks the server which it takes.
import { Random } from "../explore/random.js";
import type { Json, JsonObject } from "../json.js";
import { crdOf, manifestOf, withSpec } from "./cases.js";

const NAMES: string[] = ["a", "b", "kind"];
const SCALARS: Json[] = ["", "a", "abc", "2025-01-31", "10.0.0.1", "YQ==", 0, 1, 2, 7, 1.5, -3, true, false];
const PRESERVE = "x-kubernetes-preserve-unknown-fields";

const BASES: JsonObject[] = [
  ...["object", "object", "array", "string", "integer", "number", "boolean"].map((type) => ({ type })),
  { [PRESERVE]: true },
  { [PRESERVE]: true },
  { "x-kubernetes-int-or-string": true },
];

function one<T>(random: Random, items: readonly T[]): T {
  return random.pick(items) as T;
}

function some<T>(random: Random, make: () => T, most = 2): T[] {
  return Array.from({ length: 1 + random.below(most) }, make);
}

function fieldsOf(random: Random, make: (name: string) => Json): JsonObject {
  return Object.fromEntries(some(random, () => one(random, NAMES)).map((name) => [name, make(name)]));
}

function anyValue(random: Random, depth = 2): Json {
  const part = (): Json => anyValue(random, depth - 1);
  if (depth === 0 || random.chance(0.5)) return random.chance(0.12) ? null : one(random, SCALARS);
  return one(random, [() => [], () => ({}), () => some(random, part), () => fieldsOf(random, part)])();
}

/** One of the keywords that upstream allows under allOf, anyOf, oneOf and not as well. */
function valueKeyword(random: Random, depth: number): JsonObject {
  const nested = (): JsonObject => valueKeyword(random, depth - 1);
  const choices: (() => JsonObject)[] = [
    () => ({ enum: some(random, () => anyValue(random, 1), 4) }),
    () => ({ [one(random, ["minimum", "maximum", "multipleOf"])]: one(random, [1, 2, 1.5]) }),
    () => ({ [one(random, ["min", "max"]) + one(random, ["Length", "Items", "Properties"])]: 1 + random.below(2) }),
    () => ({ pattern: "^a" }),
    () => ({ format: one(random, ["date", "ipv4", "byte", "int32", "int64", "double", "password", "unheard-of"]) }),
    () => ({ required: [one(random, NAMES)] }),
  ];
  const composites: (() => JsonObject)[] = [
    () => ({ [one(random, ["allOf", "anyOf", "oneOf"])]: some(random, nested) }),
    () => ({ not: nested() }),
    () => ({ [one(random, ["allOf", "anyOf"])]: [{ properties: fieldsOf(random, nested) }] }),
    () => ({ [one(random, ["allOf", "anyOf"])]: [{ items: nested() }] }),
  ];
  return one(random, depth > 0 ? [...choices, ...composites] : choices)();
}

function oddSchema(random: Random, depth = 2): JsonObject {
  const part = (): JsonObject =>
    depth > 0 ? oddSchema(random, depth - 1) : { type: one(random, ["string", "integer"]) };
  const schema = { ...one(random, BASES) };
  const maybe = (probability: number, make: () => JsonObject): unknown =>
    random.chance(probability) && Object.assign(schema, make());
  maybe(schema.type === "array" ? 1 : 0.15, () => ({ items: part() }));
  maybe(schema.type === "object" ? 0.6 : 0.2, () => ({ properties: fieldsOf(random, part) }));
  maybe(schema.type === "object" ? 0.4 : 0.15, () => ({
    additionalProperties: one(random, [() => true, () => false, part])(),
  }));
  maybe(0.15, () => ({ [PRESERVE]: true }));
  maybe(0.2, () => ({ nullable: true }));
  maybe(0.1, () => ({ default: valueFor(random, schema) }));
  maybe(schema.type === "array" ? 0.2 : 0, () => ({ "x-kubernetes-list-type": "set" }));
  maybe(0.4, () => valueKeyword(random, 1));
  maybe(0.15, () => valueKeyword(random, 1));
  return schema;
}

/** Mostly of a form that the schema speaks of, whatever its type. */
function valueFor(random: Random, schema: Json | undefined): Json {
  if (typeof schema !== "object" || !schema || Array.isArray(schema) || random.chance(0.15)) return anyValue(random);
  const { type, items, properties, additionalProperties, enum: members } = schema;
  const field = (name: string): Json => valueFor(random, (properties as JsonObject)?.[name] ?? additionalProperties);
  const scalars = SCALARS.filter((value) => typeof value === (type === "integer" ? "number" : type));
  const forms: (() => Json)[] = [
    ...(items ? [() => some(random, () => valueFor(random, items))] : []),
    ...(type === "object" || properties || additionalProperties !== undefined ? [() => fieldsOf(random, field)] : []),
    ...(Array.isArray(members) ? [() => one(random, members)] : []),
    ...(scalars.length > 0 ? [() => one(random, scalars)] : []),
    ...(type ? [] : [() => anyValue(random)]),
  ];
  return one(random, forms)();
}

const FIELDS_PER_CRD = 50;
const VALUES_PER_FIELD = 8;

export interface OddCase {
  schema: JsonObject;
  value: Json;
  /** It has the value in the field of its spec that has the schema. */
  manifest: JsonObject;
}

/** Legal CRDs whose fields have odd schemas, and objects that each set one field. */
export async function oddCrds(
  isLegal: (crd: object) => Promise<boolean>,
  seed: string,
  count: number,
): Promise<{ crds: object[]; cases: OddCase[] }> {
  const random = new Random(seed);
  const [crds, cases]: [object[], OddCase[]] = [[], []];
  while (crds.length < count) {
    const kind = `Odd${crds.length}`;
    const fields: JsonObject = {};
    for (let index = 0; index < FIELDS_PER_CRD; ) {
      // A default here would be filled in for every case of the CRD.
      const { default: _default, ...schema } = oddSchema(random);
      if (!(await isLegal(crdOf("Candidate", withSpec({ field: schema }))))) continue;
      const name = `field${index++}`;
      fields[name] = schema;
      const values = Array.from({ length: VALUES_PER_FIELD }, () => valueFor(random, schema));
      for (const value of new Map(values.map((each) => [JSON.stringify(each), each])).values())
        cases.push({ schema, value, manifest: manifestOf(kind, { spec: { [name]: value } }) });
    }
    crds.push(crdOf(kind, withSpec(fields)));
  }
  return { crds, cases };
}
