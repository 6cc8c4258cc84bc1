// The schemas under allOf, anyOf, oneOf and not may narrow values, but declare nothing.
import type { RuleContext } from "@kubekinds/runtime/internal";
import {
  conditionsOf,
  givenKeywords,
  hasEntries,
  itemSchema,
  propertySchema,
  type SchemaNode,
  structuralKeywords,
  structureOf,
} from "./schema-tree.js";

const DECLARING: string[] = ["type", "title", "description", "default", "nullable", "additionalProperties"];
const IN_CONDITION = "under allOf, anyOf, oneOf or not";

function isOnly(schema: SchemaNode | undefined, type: string): boolean {
  return schema?.type === type && structuralKeywords(schema).length === 1;
}

/** `anyOf: [{type: integer}, {type: string}]`, the one place where a condition may name a type. */
function spellsIntOrString({ anyOf }: SchemaNode): boolean {
  return anyOf?.length === 2 && isOnly(anyOf[0], "integer") && isOnly(anyOf[1], "string");
}

function declares(condition: SchemaNode, keyword: string): boolean {
  const value = condition[keyword as keyof SchemaNode];
  if (keyword.startsWith("x-kubernetes-")) return !Array.isArray(value) || hasEntries(value);
  return DECLARING.includes(keyword) && !(keyword === "additionalProperties" && value === false);
}

function verifyCondition(condition: SchemaNode, context: RuleContext, mayBeIntOrString = false): void {
  for (const keyword of givenKeywords(condition)) {
    if (declares(condition, keyword)) context.forbidden([keyword], `${IN_CONDITION}; move it outside`);
  }
  if (propertySchema(condition, "metadata")) context.forbidden("properties.metadata", IN_CONDITION);
  const skipsAnyOf = mayBeIntOrString && spellsIntOrString(condition);
  for (const [path, part] of [...structureOf(condition), ...conditionsOf(condition)]) {
    if (path[0] === "additionalProperties" || (path[0] === "anyOf" && skipsAnyOf)) continue;
    context.within(path, part, verifyCondition);
  }
}

export function verifyConditions(schema: SchemaNode, context: RuleContext): void {
  for (const [path, condition] of conditionsOf(schema)) {
    if (path[0] === "anyOf" && spellsIntOrString(schema)) continue;
    context.within(path, condition, () => verifyCondition(condition, context, path[0] === "allOf" && path[1] === 0));
  }
}

/** A condition may speak only of fields that the structure declares. The server asks this of the root's conditions. */
export function verifyConditionsAreDeclared(
  schema: SchemaNode,
  context: RuleContext,
  declared: SchemaNode = schema,
): void {
  for (const [path, condition] of conditionsOf(schema)) {
    context.within(path, condition, () => verifyConditionsAreDeclared(condition, context, declared));
  }
  if (schema === declared) return;
  for (const [path, part] of structureOf(schema)) {
    if (path[0] === "additionalProperties") continue;
    const counterpart = path[0] === "items" ? itemSchema(declared) : propertySchema(declared, String(path[1]));
    if (counterpart) context.within(path, part, () => verifyConditionsAreDeclared(part, context, counterpart));
    else context.error("not-found", path, "must also be declared outside allOf, anyOf, oneOf and not");
  }
}
