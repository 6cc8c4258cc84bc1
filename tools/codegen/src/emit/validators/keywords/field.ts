// What a struct puts around the check of a field's value: its presence, its null, its secrecy, its releases and its level.
import { DECODE, FULL, NAMES, ownValue, SCHEMA } from "@kubekinds/runtime/internal";
import { _, type Code, type Name } from "ajv/dist/core.js";
import type { Level, LoweredSchema } from "../../../lower/schema.js";
import { minorOf } from "../../../model/library.js";
import { type Argument, call, inSequence, isTrivial, REPORT, VALUE } from "../code.js";
import type { ModuleScope } from "../module-scope.js";
import type { Site } from "../site.js";

export const LEVELS: Record<Level, number> = { names: NAMES, decode: DECODE, schema: SCHEMA, full: FULL };

export function fieldCheck(field: LoweredSchema, valueCheck: Code, scope: ModuleScope): Code {
  // Most fields need nothing.
  if (!(field.nullable || field.constraint || field.since || field.until || field.level)) return valueCheck;
  const { since, until, level = "full", constraint: { secret, lenient, gate } = {} } = field;
  const callHelper = (helper: string, ...args: Argument[]): Code => call(scope.runtime(helper), VALUE, REPORT, ...args);
  let check = valueCheck;
  if (field.onNull === "keep" && field.nullable) {
    check = field.acceptsNull
      ? _`${VALUE} !== null && ${check}`
      : _`(${VALUE} === null ? ${callHelper("inEnum", scope.data(field.enum ?? []))} : ${check})`;
  }
  if (lenient) check = callHelper("leniently", scope.asValidator(check));
  if (secret) check = callHelper("secretly", scope.asValidator(check));

  // The server only decodes a field that it is about to drop.
  const isKept = inSequence([
    (since || until) && callHelper("inReleases", since && minorOf(since), until && minorOf(until)),
    gate && _`${REPORT}.enabled(${scope.runtime(gate)})`,
  ]);
  if (isTrivial(isKept) && level === "full") return check;
  const depth = isTrivial(isKept) ? LEVELS[level] : _`${isKept} ? ${LEVELS[level]} : ${DECODE}`;
  return callHelper("atMostLevel", depth, scope.asValidator(check));
}

/** An instance of a class has two methods besides what every object inherits. */
export function mayBeInherited(name: string): boolean {
  return name in Object.prototype || name === "validate" || name === "toJSON";
}

/** The helper that demands a required field of a built-in type. */
export function presenceHelper(field: LoweredSchema | undefined): string {
  return field?.nonEmpty ? "requireFilled" : "requirePresent";
}

/** Statements that fill in defaults and demand required fields, once `object` has been entered. */
export function presenceChecks({ schema, scope, data }: Site, object: Name = data): Code[] {
  const { properties = {}, required = [], ratcheting, decodeAs } = schema;
  const fillIn = Object.entries(properties).flatMap(([name, field]) =>
    field.default === undefined
      ? []
      : call(scope.runtime("defaultField"), object, REPORT, name, scope.data(field.default), field.nullable),
  );
  const demand = (name: string): Code => {
    const field = ownValue(properties, name);
    // Only a struct knows which of its own fields are nullable. Elsewhere, a null that has outlived pruning counts as set.
    if (ratcheting)
      return call(
        scope.runtime("requireField"),
        object,
        REPORT,
        name,
        decodeAs !== "struct" || !field || field.nullable,
      );
    const value = mayBeInherited(name) ? call(scope.runtime("ownValue"), object, name) : _`${object}[${name}]`;
    return call(scope.runtime(presenceHelper(field)), value, REPORT, name);
  };
  return [...fillIn, ...required.map(demand)];
}
