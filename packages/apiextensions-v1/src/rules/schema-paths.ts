// Follows the path of a selectable field, or a rule's `fieldPath`, through a schema.
import { hasEntries, mapValueSchema, propertySchema, type SchemaNode } from "./schema-tree.js";

export { parseFieldPath } from "@kubekinds/cel/internal";

export function schemaAt(root: SchemaNode, names: readonly string[]): SchemaNode | undefined {
  let schema: SchemaNode | undefined = root;
  for (const name of names) {
    if (!schema) return undefined;
    if (hasEntries(schema.properties)) schema = propertySchema(schema, name);
    else schema = mapValueSchema(schema) ?? (schema.additionalProperties == null ? undefined : {});
  }
  return schema;
}
