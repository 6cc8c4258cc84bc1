// The small JSONPath of `selectableFields` and of a rule's `fieldPath`: `.spec.size`, or `.labels['example.com/tier']`.
import { hasEntries, mapValueSchema, propertySchema, type SchemaNode } from "./schema-tree.js";

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/gy;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The names along a path, or undefined if it is malformed. */
export function parseFieldPath(path: string, allowsBrackets: boolean): string[] | undefined {
  const steps = [...path.matchAll(STEP)];
  if (steps.map(([text]) => text).join("") !== path || (!allowsBrackets && path.includes("["))) return undefined;
  return steps.map(([, name, quoted = ""]) => name ?? quoted.replace(/\\(.)/g, (_, mark) => ESCAPES[mark] ?? mark));
}

export function schemaAt(root: SchemaNode, names: readonly string[]): SchemaNode | undefined {
  let schema: SchemaNode | undefined = root;
  for (const name of names) {
    if (!schema) return undefined;
    if (hasEntries(schema.properties)) schema = propertySchema(schema, name);
    else schema = mapValueSchema(schema) ?? (schema.additionalProperties == null ? undefined : {});
  }
  return schema;
}
