// The rules that make a CRD's schema structural (ValidateStructural), which depend on where each schema stands.
import { usesOldSelf } from "@kubekinds/cel/internal";
import { asRule, type PathSegment, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ICustomResourceValidation } from "../../generated/types.js";
import { verifyRules } from "./schema-cel.js";
import { verifyDefaults } from "./schema-defaults.js";
import { verifyJunctors, verifyJunctorsAreComplete } from "./schema-junctors.js";
import { needsType } from "./schema-keywords.js";
import {
  hasEntries,
  isResourceField,
  itemSchema,
  propertySchema,
  type SchemaNode,
  structuralKeywords,
  structureOf,
} from "./schema-tree.js";

interface Position {
  isRoot?: boolean;
  /** Inside the apiVersion, kind or metadata of the root or of an embedded resource. */
  inResourceField?: boolean;
  /** If a default is forbidden here, the words that say where this is. */
  noDefault?: string | undefined;
  /** Inside a list whose items cannot be matched with those of the stored object. */
  isUncorrelatable?: boolean;
}

const EMBEDDED = "x-kubernetes-embedded-resource";
const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING = "x-kubernetes-int-or-string";

function verifyType(schema: SchemaNode, context: RuleContext, { isRoot }: Position): void {
  if (schema[EMBEDDED]) needsType(schema, context, "object", `beside ${EMBEDDED}`);
  else if (!schema.type && !schema[INT_OR_STRING] && !schema[PRESERVE]) {
    context.required("type", `unless ${INT_OR_STRING} or ${PRESERVE} is true`);
  } else if (isRoot && schema.type) needsType(schema, context, "object", "at the root");
  if (schema.type === "array" && !itemSchema(schema) && !hasEntries(schema.items)) {
    context.required("items", 'when type is "array"');
  }
  for (const keyword of [PRESERVE, EMBEDDED] as const) {
    if (schema[INT_OR_STRING] && schema[keyword]) context.forbidden(keyword, `together with ${INT_OR_STRING}`);
  }
}

/** For the root, and for an embedded resource. */
function verifyResource(schema: SchemaNode, context: RuleContext): void {
  if (schema.additionalProperties != null) context.forbidden("additionalProperties", "at the top of a resource");
  if (schema[EMBEDDED] && !schema[PRESERVE] && !hasEntries(schema.properties)) {
    context.required("properties", `in an embedded resource, unless ${PRESERVE} is true`);
  }
  for (const [name, type] of Object.entries({ apiVersion: "string", kind: "string", metadata: "object" })) {
    const field = propertySchema(schema, name);
    if (field) needsType(field, context, type, `in a resource's ${name}`, ["properties", name, "type"]);
  }
}

function verifyRootMetadata(metadata: SchemaNode, context: RuleContext): void {
  const when = "in the root's metadata, where only name and generateName can be narrowed";
  for (const keyword of structuralKeywords(metadata)) {
    if (!/^(type|properties|default)$/.test(keyword)) context.forbidden([keyword], when);
  }
  for (const name of Object.keys(metadata.properties ?? {})) {
    if (name !== "name" && name !== "generateName") context.forbidden(["properties", name], when);
  }
}

function positionOf([keyword, name]: PathSegment[], parent: SchemaNode, outer: Position): Position {
  const entersResourceField = (outer.isRoot || parent[EMBEDDED]) && isResourceField(name);
  let { noDefault } = outer;
  if (entersResourceField && outer.isRoot) noDefault = `in the root's ${name}`;
  if (keyword === "additionalProperties" && outer.inResourceField) noDefault = "in a map of a resource's metadata";
  return {
    inResourceField: !!(outer.inResourceField || entersResourceField),
    noDefault,
    isUncorrelatable: outer.isUncorrelatable || (keyword === "items" && parent["x-kubernetes-list-type"] !== "map"),
  };
}

function verifyStructure(schema: SchemaNode, context: RuleContext, position: Position): void {
  asRule("structural", context, () => {
    verifyType(schema, context, position);
    verifyJunctors(schema, context);
    if (position.isRoot || schema[EMBEDDED]) verifyResource(schema, context);
  });
  if (position.inResourceField && schema[EMBEDDED]) context.forbidden(EMBEDDED, "in apiVersion, kind or metadata");
  if (position.noDefault && schema.default != null) context.forbidden("default", position.noDefault);
  for (const [index, { rule }] of schema["x-kubernetes-validations"]?.entries() ?? []) {
    if (!position.isUncorrelatable || !usesOldSelf(rule ?? "")) continue;
    const expected = 'not use oldSelf inside a list, unless that has x-kubernetes-list-type: "map"';
    context.invalid(["x-kubernetes-validations", index, "rule"], rule, expected);
  }
  for (const [path, child] of structureOf(schema)) {
    context.within(path, child, () => verifyStructure(child, context, positionOf(path, schema, position)));
  }
}

function verifyRoot(root: SchemaNode, context: RuleContext): void {
  if (root.nullable) context.forbidden("nullable", "at the root");
  const metadata = propertySchema(root, "metadata");
  if (metadata)
    asRule("structural", context, () => context.within("properties.metadata", metadata, verifyRootMetadata));
  verifyStructure(root, context, { isRoot: true });
  asRule("structural", context, () => verifyJunctorsAreComplete(root, context));
  verifyDefaults(root, context);
  verifyRules(root, context);
}

export function checkCustomResourceValidation(
  { openAPIV3Schema }: Wire<ICustomResourceValidation>,
  context: RuleContext,
): void {
  if (openAPIV3Schema) context.within("openAPIV3Schema", openAPIV3Schema, verifyRoot);
}
