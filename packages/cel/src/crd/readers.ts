// Most JSON is a CEL value as it stands. Where a schema says otherwise, as for a double or a set, a reader converts it.
// Only what the rules look at is converted.
import type { CheckedNode } from "../check/checked-tree.js";
import { type CelType, contentOf } from "../check/types.js";
import { array, call, constant, type LibraryName, libraryFunction, type Step } from "../plan/steps.js";
import { escapeField, unescapeField } from "./fields.js";
import type { CelSchema } from "./schema-types.js";

interface Usage {
  /** By the type of an object, the names in JSON of the fields that are read. */
  fields: Map<CelType, Set<string>>;
  /** The types whose values are used in full, as in a comparison. */
  whole: Set<CelType>;
}

/** These look no deeper than the surface of their operands, or hand them on with the same type. */
const SHALLOW_CALL = /^(?:\[\??\]|\.?size|\.hasValue|\.value|\.first|\.last|optional\.of|type)$/;
const FORMAT_READERS: Record<string, LibraryName> = {
  byte: "celReadBytes",
  date: "celReadDate",
  "date-time": "celReadDateTime",
  duration: "celReadDuration",
};

function noteWhole(type: CelType, usage: Usage): void {
  usage.whole.add(type);
  for (const param of type.params) noteWhole(param, usage);
}

function noteUsage({ kind, name, operands }: CheckedNode, usage: Usage): void {
  for (const operand of operands) {
    noteUsage(operand, usage);
    if (kind === "." || kind === ".?") {
      const object = operand.type.name === "optional" ? contentOf(operand.type) : operand.type;
      usage.fields.set(object, (usage.fields.get(object) ?? new Set<string>()).add(unescapeField(name)));
    } else if (kind === "call" ? !SHALLOW_CALL.test(name) : kind === "list" || kind === "map")
      noteWhole(operand.type, usage);
  }
}

/** The server looks for a map list's keys under their escaped names, so it does not find one such as `namespace`. */
function keyFieldsOf(schema: CelSchema): string[] | undefined {
  const listType = schema["x-kubernetes-list-type"];
  if (listType === "map") return schema["x-kubernetes-list-map-keys"]?.map(escapeField);
  return listType === "set" ? [] : undefined;
}

function readerOf(type: CelType, usage: Usage, isInWhole: boolean): Step | undefined {
  const { name, schema = {} } = type;
  const isWhole = isInWhole || usage.whole.has(type);
  if (name === "object") {
    const names = isWhole ? Object.keys(schema.properties ?? {}) : [...(usage.fields.get(type) ?? [])];
    const fields = names.flatMap((key) => {
      const field = type.field?.(escapeField(key));
      const reader = field && readerOf(field, usage, isWhole);
      return reader ? [array([constant(key), reader])] : [];
    });
    return fields.length > 0 ? call("celObjectReader", array(fields)) : undefined;
  }
  if (name === "list" || name === "map") {
    const inner = readerOf(contentOf(type), usage, isWhole);
    const keyFields = isWhole && name === "list" ? keyFieldsOf(schema) : undefined;
    if (keyFields) return call("celListReader", inner ?? constant(undefined), array(keyFields.map(constant)));
    return inner && call(name === "list" ? "celListReader" : "celMapReader", inner);
  }
  if (name === "double") return libraryFunction("celReadDouble");
  const reader = /^(?:bytes|timestamp|duration)$/.test(name) && FORMAT_READERS[schema.format as string];
  return reader ? libraryFunction(reader) : undefined;
}

/** A step that gives the reader for what these expressions use of `self`, or nothing if the JSON will do as it is. */
export function planReader(self: CelType, expressions: CheckedNode[]): Step | undefined {
  const usage: Usage = { fields: new Map(), whole: new Set() };
  for (const expression of expressions) noteUsage(expression, usage);
  return readerOf(self, usage, false);
}
