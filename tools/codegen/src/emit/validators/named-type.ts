// The body of a named type's validator. An object's loops over the keys that are present: manifests set few of a type's
// fields, and unknown ones turn up for nothing.
import { allowsEmpty, isRequired, isResourceMetadata } from "../../model/behaviour.js";
import type { NamedType, Schema } from "../../model/schema.js";
import { literal } from "../literal.js";
import { fieldCheck } from "./fields.js";
import { keywordChecks, presenceStatements } from "./keywords.js";
import { resourceChecks } from "./resource.js";
import { allOf, REPORT, type Scope } from "./scope.js";
import { valueCheck } from "./values.js";

function fieldAccess(name: string, scope: Scope): string {
  const mayBeInherited = name in Object.prototype || name === "validate" || name === "toJSON";
  return mayBeInherited ? `${scope.runtime("ownValue")}(data, ${literal(name)})` : `data[${literal(name)}]`;
}

function otherFieldCheck(type: NamedType, scope: Scope): string {
  if (type.additionalProperties) return valueCheck(type.additionalProperties, scope);
  if (type.prunesValues) return scope.call("fieldless");
  if (type["x-kubernetes-preserve-unknown-fields"]) return scope.call("anyValue");
  const names = Object.keys(type.properties ?? {});
  return scope.call(
    "unknownField",
    names.some((name) => name.includes(" ")) ? scope.data(names) : literal(names.join(" ")),
  );
}

function keyLoop(type: NamedType, scope: Scope): string {
  const namesByCheck = new Map<string, string[]>();
  for (const [name, field] of Object.entries(type.properties ?? {})) {
    const check = fieldCheck(type, name, field, scope);
    if (!namesByCheck.has(check)) namesByCheck.set(check, []);
    namesByCheck.get(check)?.push(name);
  }
  const cases = [...namesByCheck].map(
    ([check, names]) => `${names.map((name) => `case ${literal(name)}:`).join(" ")} ${check}; break;`,
  );
  return [
    `for (var key in data) { var value = data[key]; switch (${scope.runtime("at")}(${REPORT}, key)) {`,
    ...cases,
    `default: ${otherFieldCheck(type, scope)}; } }`,
  ].join("\n");
}

function builtInPresence(type: NamedType, name: string, field: Schema, scope: Scope): string[] {
  if (!isRequired(type, name, field)) return [];
  const mustBeFilled = (field.type === "string" || field.type === "array") && !allowsEmpty(type, name, field);
  const helper = scope.runtime(mustBeFilled ? "requireFilled" : "requirePresent");
  return [`${helper}(${fieldAccess(name, scope)}, ${REPORT}, ${literal(name)})`];
}

function presence(type: NamedType, scope: Scope): string[] {
  const fields = Object.entries(type.properties ?? {});
  const hasMetadata = type.nameRule !== false && fields.some(([name, field]) => isResourceMetadata(type, name, field));
  return [
    ...(hasMetadata ? [`${scope.runtime("requireMetadata")}(data.metadata, ${REPORT})`] : []),
    ...(scope.isCustom
      ? presenceStatements(type, scope)
      : fields.flatMap(([name, field]) => builtInPresence(type, name, field, scope))),
  ];
}

/** A CRD's schema with fields and no type speaks of objects, and lets other values be. */
function otherTypesStatement(type: NamedType, scope: Scope): string {
  const check = allOf([scope.call("anyField"), ...keywordChecks(type, scope)]);
  return `var value = data; if (!${scope.runtime("isObject")}(data)) return ${check};`;
}

export function validatorBody(type: NamedType, scope: Scope): string {
  const rule = type.rule && scope.rule(type.rule);
  if (!type.properties)
    return `var value = data; return ${valueCheck(type, scope, [rule && scope.call("apply", rule)])};`;
  const afterShape = [
    type["x-kubernetes-embedded-resource"] && scope.call("withoutEmptyNames"),
    type["x-kubernetes-embedded-resource"] && scope.call("apply", scope.metadataRule("verifyEmbeddedResource")),
    ...(type.kind && scope.isCustom ? resourceChecks(type, scope) : keywordChecks(type, scope)),
    scope.isCustom && rule && scope.call("asController", scope.asFunction(scope.call("apply", rule))),
  ].filter(Boolean);
  const leave = `${scope.runtime("leave")}(data, ${REPORT}${rule && !scope.isCustom ? `, ${rule}` : ""})`;
  return [
    ...(scope.isCustom && !type.type ? [otherTypesStatement(type, scope)] : []),
    `if (!${scope.runtime("enter")}(data, ${REPORT})) return false;`,
    keyLoop(type, scope),
    ...(scope.isCustom || afterShape.length > 0 ? ["value = data;"] : []),
    ...presence(type, scope).map((statement) => `${statement};`),
    `return ${allOf([leave, ...afterShape])};`,
  ].join("\n");
}
