// How rules see a schema: its types, its fields' names, and the code that turns its JSON into those types.
import type { Schema } from "../model/schema.js";
import { type CelType, named, STRING } from "./types.js";

const RESERVED: Set<string> = new Set(
  "as break const continue else false for function if import in let loop namespace null package return true var void while".split(
    " ",
  ),
);
const ESCAPES: Record<string, string> = { __: "underscores", ".": "dot", "-": "dash", "/": "slash" };

const FORMATS: Map<string | undefined, { type: string; reader: string }> = new Map([
  ["byte", { type: "bytes", reader: "celReadBytes" }],
  ["date", { type: "timestamp", reader: "celReadDate" }],
  ["date-time", { type: "timestamp", reader: "celReadDateTime" }],
  ["duration", { type: "duration", reader: "celReadDuration" }],
]);
const SCALARS: Record<string, string> = { boolean: "bool", integer: "int", number: "double", string: "string" };

function escapeField(name: string): string {
  return RESERVED.has(name) ? `__${name}__` : name.replace(/__|[./-]/g, (piece) => `__${ESCAPES[piece]}__`);
}

/** The name in JSON of a field as a rule spells it. */
export function unescapeField(spelling: string): string {
  const word = /^__([a-z]+)__$/.exec(spelling)?.[1];
  if (word && RESERVED.has(word)) return word;
  return spelling.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) =>
    String(Object.keys(ESCAPES).find((piece) => ESCAPES[piece] === word)),
  );
}

/** Every resource shows rules its apiVersion, kind and names, whatever its schema lists. */
function withResourceFields(schema: Schema): Schema {
  const text: Schema = { type: "string" };
  const names = { ...schema.properties?.metadata?.properties, name: text, generateName: text };
  const metadata: Schema = { type: "object", properties: names };
  return { ...schema, properties: { ...schema.properties, apiVersion: text, kind: text, metadata } };
}

export function typeOfSchema(source: Schema, isRoot: boolean = false): CelType {
  const schema = isRoot || source["x-kubernetes-embedded-resource"] ? withResourceFields(source) : source;
  const format = schema.type === "string" ? FORMATS.get(schema.format) : undefined;
  const origin = { schema, unsure: Boolean(schema.nullable || format) };
  if (schema.type === "array") return { ...named("list", typeOfSchema(schema.items ?? {})), ...origin };
  if (schema.type !== "object") return { ...named(format?.type ?? SCALARS[schema.type ?? ""] ?? "dyn"), ...origin };
  return schema.additionalProperties
    ? { ...named("map", STRING, typeOfSchema(schema.additionalProperties)), ...origin }
    : { ...named("object"), ...origin, fields: new Map() };
}

export function fieldType({ schema, fields }: CelType, name: string): CelType | undefined {
  if (!fields || !schema?.properties || !Object.hasOwn(schema.properties, name)) return undefined;
  // A null field counts as unset, so it never reaches an operation.
  const type = fields.get(name) ?? typeOfSchema({ ...schema.properties[name], nullable: false });
  fields.set(name, type);
  return type;
}

/** The server looks for a map list's keys under their escaped names, so it does not find one such as `namespace`. */
function keyFieldsOf(schema: Schema): string[] | undefined {
  const listType = schema["x-kubernetes-list-type"];
  if (listType === "map") return schema["x-kubernetes-list-map-keys"]?.map(escapeField);
  return listType === "set" ? [] : undefined;
}

/** An expression for a function that converts what the rules look at, or nothing where the JSON will do as it is. */
export function readerFor(type: CelType, use: (name: string) => string, inWhole = false): string | undefined {
  const { schema = {} } = type;
  const whole = inWhole || type.whole === true;
  const make = (name: string, ...args: string[]): string => `/*#__PURE__*/ ${use(name)}(${args.join(", ")})`;
  if (type.name === "object") {
    const names = whole ? Object.keys(schema.properties ?? {}) : [...(type.fields?.keys() ?? [])];
    const fields = names.flatMap((name) => {
      const reader = readerFor(fieldType(type, name) as CelType, use, whole);
      return reader ? [`[${JSON.stringify(name)}, ${reader}]`] : [];
    });
    return fields.length > 0 ? make("celObjectReader", `[${fields.join(", ")}]`) : undefined;
  }
  const content = type.params.at(-1);
  const inner = content && readerFor(content, use, whole);
  if (type.name === "map") return inner && make("celMapReader", inner);
  if (type.name === "list") {
    const keyFields = whole ? keyFieldsOf(schema) : undefined;
    if (keyFields) return make("celListReader", inner ?? "undefined", JSON.stringify(keyFields));
    return inner && make("celListReader", inner);
  }
  if (type.name === "double") return use("celReadDouble");
  const format = schema.type === "string" ? FORMATS.get(schema.format) : undefined;
  return format && use(format.reader);
}
