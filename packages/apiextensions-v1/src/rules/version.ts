import { parseFieldPath } from "@kubekinds/cel/internal";
import { duplicate, type RuleContext, sizeWithin, type Wire } from "@kubekinds/runtime/internal";
import type {
  ICustomResourceColumnDefinition,
  ICustomResourceDefinitionVersion,
  ICustomResourceSubresourceScale,
  ISelectableField,
} from "../../generated/types.js";
import { givenKeywords, type SchemaNode, schemaAt } from "./schema-tree.js";

const MAX_SELECTABLE_FIELDS = 8;
const SELECTABLE_TYPES: string[] = ["string", "integer", "boolean"];

/** The status subresource is checked against `properties.status` alone, so the root may have no other constraints. */
const NOT_BESIDE_STATUS: string[] = [
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "enum",
  "default",
  "definitions",
  "patternProperties",
  "minProperties",
  "maxProperties",
  "x-kubernetes-embedded-resource",
  "x-kubernetes-int-or-string",
  "x-kubernetes-list-map-keys",
  "x-kubernetes-map-type",
];

export function checkCustomResourceColumnDefinition(
  { jsonPath }: Wire<ICustomResourceColumnDefinition>,
  context: RuleContext,
): void {
  if (jsonPath && !jsonPath.startsWith("."))
    context.invalid("jsonPath", jsonPath, 'start with ".", as in ".spec.size"');
}

export function checkCustomResourceSubresourceScale(
  scale: Wire<ICustomResourceSubresourceScale>,
  context: RuleContext,
): void {
  const under = (field: keyof typeof scale, ...starts: string[]): void => {
    const path = scale[field];
    if (path && !starts.some((start) => path.startsWith(start))) {
      context.invalid(field, path, `start with "${starts.join('" or "')}"`);
    }
  };
  under("specReplicasPath", ".spec.");
  under("statusReplicasPath", ".status.");
  under("labelSelectorPath", ".spec.", ".status.");
}

function verifySelectableFields(fields: Wire<ISelectableField>[], root: SchemaNode, context: RuleContext): void {
  const seen = new Set<string>();
  for (const [index, { jsonPath }] of fields.entries()) {
    if (!jsonPath) continue;
    const path = ["selectableFields", index, "jsonPath"];
    const names = parseFieldPath(jsonPath, false);
    const type = names && schemaAt(root, names)?.type;
    if (names?.[0] === "metadata") context.invalid(path, jsonPath, "lie outside metadata");
    else if (!SELECTABLE_TYPES.includes(type ?? "")) {
      context.invalid(path, jsonPath, 'lead to a string, integer or boolean of the schema, as ".spec.size" might');
    } else if (seen.has(jsonPath)) duplicate(jsonPath, context, path);
    seen.add(jsonPath);
  }
  sizeWithin(seen.size, context, MAX_SELECTABLE_FIELDS, "fields", "selectableFields");
}

function verifyRootBesideStatus(root: SchemaNode, context: RuleContext): void {
  for (const keyword of givenKeywords(root)) {
    if (NOT_BESIDE_STATUS.includes(keyword)) context.forbidden(keyword, "at the root when status is a subresource");
  }
}

export function checkCustomResourceDefinitionVersion(
  version: Wire<ICustomResourceDefinitionVersion>,
  context: RuleContext,
): void {
  const { deprecationWarning: warning, selectableFields } = version;
  if (warning != null && !version.deprecated) context.forbidden("deprecationWarning", "unless deprecated is true");
  else if (warning != null && !/^[\p{L}\p{M}\p{N}\p{P}\p{S} ]+$/u.test(warning)) {
    context.invalid("deprecationWarning", warning, "be one line of printable text");
  }
  const root = version.schema?.openAPIV3Schema;
  if (!root) return;
  if (version.subresources?.status) context.within("schema.openAPIV3Schema", root, verifyRootBesideStatus);
  if (selectableFields) verifySelectableFields(selectableFields, root, context);
}
