// The check of one field of a named type: its value, its constraints, and the releases and level that it is held to.
import { DECODE, FULL, NAMES, SCHEMA } from "@kubekinds/runtime/internal";
import {
  allowedValues,
  allowsEmpty,
  isRequired,
  isResourceMetadata,
  type Level,
  levelOf,
} from "../../model/behaviour.js";
import { minorOf } from "../../model/library.js";
import { finalizerRuleOf, keepsGeneration } from "../../model/metadata-checks.js";
import type { NamedType, Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { allOf, REPORT, type Scope } from "./scope.js";
import { valueCheck } from "./values.js";

const LEVELS: Record<Level, number> = { names: NAMES, decode: DECODE, schema: SCHEMA, full: FULL };

/** The field with the enum that the server enforces in place of the documented one. */
function withEnforcedEnum(type: NamedType, name: string, field: Schema): Schema {
  const values = allowedValues(type, name, field);
  const enforce = (schema: Schema): Schema => ({ ...schema, enum: values, enumSpans: values && schema.enumSpans });
  return field.items ? { ...field, items: enforce(field.items) } : enforce(field);
}

function constraintChecks(type: NamedType, name: string, field: Schema, scope: Scope): string[] {
  const { min, max, maxSize, unique, rule, each, keys, deprecated } = field.constraint ?? {};
  // In a required field, an empty string is reported as missing, and that is enough. A CRD lets it pass.
  const isEmptyMissing = !scope.isCustom && isRequired(type, name, field);
  const skipsEmpty = field.type === "string" && (allowsEmpty(type, name, field) || isEmptyMissing);
  const checks = [
    (min !== undefined || max !== undefined) && scope.call("inRange", min, max),
    maxSize !== undefined && scope.call("maxSize", maxSize),
    unique && scope.call("unique", unique === true ? undefined : literal(unique)),
    field.items
      ? each && scope.call("eachItem", scope.rule(each))
      : (each || keys) && scope.call("eachEntry", keys && scope.rule(keys), each && scope.rule(each)),
    rule && scope.call(skipsEmpty ? "applyIfSet" : "apply", scope.rule(rule)),
    deprecated && scope.call("deprecatedField", literal(deprecated)),
  ].filter((check) => typeof check === "string");
  // All that the server demands of a custom resource is in its CRD.
  return scope.isCustom && checks.length > 0 ? [scope.call("asController", scope.asFunction(allOf(checks)))] : checks;
}

function metadataCheck(type: NamedType, name: string, field: Schema, scope: Scope): string | false {
  if (!type.kind || !isResourceMetadata(type, name, field) || type.nameRule === false) return false;
  const facts = [
    scope.metadataRule(type.nameRule ?? "dnsSubdomain"),
    scope.metadataRule(finalizerRuleOf(type.kind, scope.isCustom)),
    !!type.kind.namespaced,
    keepsGeneration(type.kind, scope.isCustom),
  ];
  return `${scope.metadataRule("verifyResourceMetadata")}(value, ${REPORT}, ${facts.join(", ")})`;
}

export function fieldCheck(type: NamedType, name: string, field: Schema, scope: Scope): string {
  const { secret, lenient, gatedBefore } = field.constraint ?? {};
  const further = [...constraintChecks(type, name, field, scope), metadataCheck(type, name, field, scope)];
  let check = valueCheck(scope.isCustom ? field : withEnforcedEnum(type, name, field), scope, further);
  if (lenient) check = scope.call("leniently", scope.asFunction(check));
  if (secret) check = scope.call("secretly", scope.asFunction(check));

  const level = LEVELS[levelOf(scope.target.apiPackage, type, name, field)];
  const { since, until } = field;
  const isKept = allOf([
    (since || until) && scope.call("inReleases", since && minorOf(since), until && minorOf(until)),
    gatedBefore && `${REPORT}.release >= ${minorOf(gatedBefore)}`,
  ]);
  if (isKept === "true" && level === FULL) return check;
  return scope.call(
    "atMostLevel",
    isKept === "true" ? level : `${isKept} ? ${level} : ${DECODE}`,
    scope.asFunction(check),
  );
}
