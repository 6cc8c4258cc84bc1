// Whether the CEL rules of a schema can compile against it.
import { type CelScope, type CelType, celObject, verifyCel } from "@kubekinds/apimachinery/internal";
import { ownValue, type Report } from "@kubekinds/runtime/internal";
import { isResourceField, itemSchema, mapValueSchema, propertySchema, type SchemaNode } from "./schema-tree.js";

const SCALARS: Record<string, CelType> = { boolean: "bool", integer: "int", number: "double", string: "string" };
const ESCAPES: Record<string, string> = { underscores: "__", dot: ".", dash: "-", slash: "/" };

/** A rule spells `a-b` as `a__dash__b`, and a word that CEL reserves as `__if__`. */
function unescaped(spelling: string): string {
  return spelling.replace(/__([a-z]+)__/g, (_, word: string) => ownValue(ESCAPES, word) ?? word);
}

/** Every resource shows rules its apiVersion, its kind and its two names, and more only if its schema has all four. */
function resourceField(schema: SchemaNode, name: string): CelType {
  if (name !== "metadata") return "string";
  const metadata = propertySchema(schema, name) ?? {};
  const declared = [
    propertySchema(schema, "apiVersion"),
    propertySchema(schema, "kind"),
    propertySchema(metadata, "name"),
    propertySchema(metadata, "generateName"),
  ];
  return (declared.every(Boolean) && celTypeOf(metadata)) || celObject({ name: "string", generateName: "string" });
}

/** Undefined for a schema that rules cannot see, because it has no type. */
function celTypeOf(schema: SchemaNode, isResource = schema["x-kubernetes-embedded-resource"]): CelType | undefined {
  if (schema["x-kubernetes-int-or-string"]) return "dyn";
  if (schema.type === "string" && /^(?:byte|duration|date|date-time)$/.test(schema.format ?? "")) return "unknown";
  if (schema.type !== "array" && schema.type !== "object") return ownValue(SCALARS, schema.type ?? "");
  const isList = schema.type === "array";
  const content = isList ? itemSchema(schema) : mapValueSchema(schema);
  if (isList || content) {
    const element = content && celTypeOf(content);
    return element && { sort: isList ? "list" : "map", element };
  }
  const field: CelScope = (spelling) => {
    if (isResource && isResourceField(spelling)) return resourceField(schema, spelling);
    const property = propertySchema(schema, unescaped(spelling));
    return property && celTypeOf(property);
  };
  return { sort: "object", field };
}

export function verifyRulesCompile(schema: SchemaNode, report: Report, isRoot: boolean | undefined): void {
  const rules = schema["x-kubernetes-validations"];
  if (!rules?.length) return;
  const self = celTypeOf(schema, isRoot);
  if (!self) {
    report.forbidden("x-kubernetes-validations", "where the schema, or that of its items or values, has no type");
    return;
  }
  for (const [index, { rule, messageExpression, optionalOldSelf }] of rules.entries()) {
    const scope = celObject({ self, oldSelf: optionalOldSelf ? "unknown" : self }).field;
    verifyCel(rule, report, ["x-kubernetes-validations", index, "rule"], scope, ["bool"]);
    verifyCel(messageExpression, report, ["x-kubernetes-validations", index, "messageExpression"], scope, ["string"]);
  }
}
