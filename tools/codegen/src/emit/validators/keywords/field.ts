// What a struct puts around the check of a field's value: its null, its secrecy, its releases and its level.
import { DECODE, FULL, NAMES, SCHEMA } from "@kubekinds/runtime/internal";
import { _, type Code } from "ajv/dist/core.js";
import type { Level, LoweredSchema } from "../../../lower/schema.js";
import { minorOf } from "../../../model/library.js";
import { type Argument, call, inSequence, isTrivial, REPORT, VALUE } from "../code.js";
import type { ModuleScope } from "../module-scope.js";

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
