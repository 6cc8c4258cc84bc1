// Lowers a type with fields: which of them must be there, how deeply each is checked, and what becomes of others.

import { OBJECT_META } from "../model/library.js";
import type { KindInfo, NamedType, Schema } from "../model/schema.js";
import { mapValues, withoutUndefined } from "../model/visit.js";
import { valueKeywords } from "./keywords.js";
import { allowedValues, allowsEmpty, isRequired, nullField } from "./presence.js";
import type { Context, Level, LoweredSchema } from "./schema.js";
import { annotationsOf, freeForm, lowerValue } from "./value.js";

// Where the server's kinds differ in how their metadata is checked, apart from the format of the name. Patterns match
// "group/Kind". A kind that none matches, such as one of an aggregated API, gets the most lenient check.

const WANTS_QUALIFIED_FINALIZERS =
  /^(\/(?!Event$|Binding$)|(apps|autoscaling|batch|apps\.openshift\.io)\/|(certificates|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io\/)/;

/** For the others, a create starts the generation at 1, whatever it was. */
const KEEPS_GENERATION = [
  /^\/(?!Pod$|PodTemplate$|ReplicationController$|Binding$)/,
  /^(apps\/ControllerRevision$|autoscaling\/)/,
  /^(apiregistration|certificates|coordination|events|internal\.apiserver|node|rbac\.authorization|storage|storagemigration)\.k8s\.io\//,
  /^(networking\.k8s\.io\/(IPAddress|ServiceCIDR)|resource\.k8s\.io\/ResourceClaim(Template)?)$/,
];

function groupAndKind({ apiVersion, kind }: KindInfo): string {
  return `${apiVersion.includes("/") ? apiVersion.split("/")[0] : ""}/${kind}`;
}

/** The name of apimachinery's rule for one finalizer. */
function finalizerRuleOf(kind: KindInfo, isCustom: boolean): string {
  if (isCustom) return "customFinalizer";
  return WANTS_QUALIFIED_FINALIZERS.test(groupAndKind(kind)) ? "qualifiedFinalizer" : "qualifiedName";
}

function keepsGeneration(kind: KindInfo, isCustom: boolean): boolean {
  return !isCustom && KEEPS_GENERATION.some((pattern) => pattern.test(groupAndKind(kind)));
}

/** Only the metadata of a whole resource is validated, and not that of a template. */
function objectMetaOf(type: NamedType, name: string, field: Schema, context: Context): LoweredSchema["objectMeta"] {
  const { kind, nameRule = "dnsSubdomain" } = type;
  if (!kind || name !== "metadata" || field.$ref !== OBJECT_META || nameRule === false) return undefined;
  return {
    nameRule,
    finalizerRule: finalizerRuleOf(kind, context.isCustom),
    namespaced: !!kind.namespaced,
    keepsGeneration: keepsGeneration(kind, context.isCustom),
  };
}

function levelOf(type: NamedType, name: string, field: Schema, context: Context): Level {
  if (field.constraint?.level) return field.constraint.level;
  // A create drops a status that is a subresource, once the object has been decoded or pruned.
  if (name === "status" && type.kind?.statusSubresource) return context.isCustom ? "names" : "decode";
  const isBareMetadata = field.$ref === OBJECT_META && !field.embedding && !objectMetaOf(type, name, field, context);
  return isBareMetadata ? "decode" : "full";
}

/** Lowers a Go type's field with the enum that the server enforces in place of the documented one. */
function lowerGoValue(type: NamedType, name: string, field: Schema, context: Context): LoweredSchema {
  const values = allowedValues(type, name, field);
  const documented = (field.items ?? field).enum;
  if (values === documented) return lowerValue(field, context);
  const enforced = field.items ? { ...field, items: { ...field.items, enum: values } } : { ...field, enum: values };
  const lowered = lowerValue(enforced, context);
  (lowered.items ?? lowered).documented = { enum: documented };
  return lowered;
}

function lowerField(type: NamedType, name: string, field: Schema, required: boolean, context: Context): LoweredSchema {
  const { isCustom } = context;
  const { constraint } = field;
  const level = levelOf(type, name, field, context);
  const hasLength = field.type === "string" || field.type === "array";
  // An empty string in a Go type's required field is reported as missing, and that is enough.
  const skipsEmpty =
    constraint && field.type === "string" && (allowsEmpty(type, name, field) || (!isCustom && required));
  return Object.assign(
    isCustom ? lowerValue(field, context) : lowerGoValue(type, name, field, context),
    nullField(field, required, context),
    withoutUndefined<LoweredSchema>({
      nonEmpty: (!isCustom && required && hasLength && !allowsEmpty(type, name, field)) || undefined,
      level: level === "full" ? undefined : level,
      fixed: name === "apiVersion" || name === "kind" ? type.kind?.[name] : undefined,
      constraint: constraint && { ...constraint, skipsEmpty },
      ruleSource: constraint && isCustom ? "controller" : undefined,
      objectMeta: objectMetaOf(type, name, field, context),
    }),
  );
}

function otherFieldsOf(type: NamedType, context: Context): LoweredSchema | false {
  const values = type.additionalProperties;
  if (values) return Object.assign(lowerValue(values, context), nullField(values, false, context));
  return !!(type.prunesValues || type["x-kubernetes-preserve-unknown-fields"]) && freeForm(type);
}

function goRequired(type: NamedType, fields: Record<string, Schema>): LoweredSchema {
  const required = Object.entries(fields).flatMap(([name, field]) => (isRequired(type, name, field) ? name : []));
  return { required: required.length > 0 ? required : undefined, documented: { required: type.required } };
}

export function lowerStruct(type: NamedType, fields: Record<string, Schema>, context: Context): LoweredSchema {
  const keywords = { ...valueKeywords(type, context), ...(!context.isCustom && goRequired(type, fields)) };
  const required = new Set(keywords.required);
  return {
    type: "object",
    decodeAs: "struct",
    ...annotationsOf(type),
    ...keywords,
    properties: mapValues(fields, (field, name) => lowerField(type, name, field, required.has(name), context)),
    additionalProperties: otherFieldsOf(type, context),
    embeddedResource: type["x-kubernetes-embedded-resource"],
  };
}
