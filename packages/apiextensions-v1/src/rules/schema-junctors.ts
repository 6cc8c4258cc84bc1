// The schemas under the logical junctors (allOf, anyOf, oneOf and not) may restrict values, but may not declare types,
// defaults or fields. After validateNestedValueValidation in apiextensions-apiserver.
import type { RuleContext } from "@kubekinds/runtime/internal";
import {
  givenKeywords,
  hasEntries,
  itemSchema,
  junctorsOf,
  propertySchema,
  type SchemaNode,
  structuralKeywords,
  structureOf,
} from "./schema-tree.js";

const DECLARING: string[] = ["type", "title", "description", "default", "nullable", "additionalProperties"];
const IN_JUNCTOR = "under allOf, anyOf, oneOf or not";

function isOnly(schema: SchemaNode | undefined, type: string): boolean {
  return schema?.type === type && structuralKeywords(schema).length === 1;
}

/** `anyOf: [{type: integer}, {type: string}]`, the one place where a junctor may name a type. */
function spellsIntOrString({ anyOf }: SchemaNode): boolean {
  return anyOf?.length === 2 && isOnly(anyOf[0], "integer") && isOnly(anyOf[1], "string");
}

function declares(junctor: SchemaNode, keyword: string): boolean {
  const value = junctor[keyword as keyof SchemaNode];
  if (keyword.startsWith("x-kubernetes-")) return !Array.isArray(value) || hasEntries(value);
  return DECLARING.includes(keyword) && !(keyword === "additionalProperties" && value === false);
}

function verifyJunctor(junctor: SchemaNode, context: RuleContext, mayBeIntOrString = false): void {
  for (const keyword of givenKeywords(junctor)) {
    if (declares(junctor, keyword)) context.forbidden([keyword], `${IN_JUNCTOR}; move it outside`);
  }
  if (propertySchema(junctor, "metadata")) context.forbidden("properties.metadata", IN_JUNCTOR);
  const skipsAnyOf = mayBeIntOrString && spellsIntOrString(junctor);
  for (const [path, part] of [...structureOf(junctor), ...junctorsOf(junctor)]) {
    if (path[0] === "additionalProperties" || (path[0] === "anyOf" && skipsAnyOf)) continue;
    context.within(path, part, verifyJunctor);
  }
}

export function verifyJunctors(schema: SchemaNode, context: RuleContext): void {
  for (const [path, junctor] of junctorsOf(schema)) {
    if (path[0] === "anyOf" && spellsIntOrString(schema)) continue;
    context.within(path, junctor, () => verifyJunctor(junctor, context, path[0] === "allOf" && path[1] === 0));
  }
}

/** A junctor may name only declared fields. validateStructuralCompleteness demands this of the root's junctors. */
export function verifyJunctorsAreComplete(
  schema: SchemaNode,
  context: RuleContext,
  declared: SchemaNode = schema,
): void {
  for (const [path, junctor] of junctorsOf(schema)) {
    context.within(path, junctor, () => verifyJunctorsAreComplete(junctor, context, declared));
  }
  if (schema === declared) return;
  for (const [path, part] of structureOf(schema)) {
    if (path[0] === "additionalProperties") continue;
    const counterpart = path[0] === "items" ? itemSchema(declared) : propertySchema(declared, String(path[1]));
    if (counterpart) context.within(path, part, () => verifyJunctorsAreComplete(part, context, counterpart));
    else context.error("not-found", path, "must also be declared outside allOf, anyOf, oneOf and not");
  }
}
