// Small additions to Ajv's `_` template, which writes every string that it is given as an escaped literal.
import { _, type Code, Name } from "ajv/dist/core.js";

/** What a helper may be called with. */
export type Argument = Code | string | number | boolean | undefined;

/** An expression that tells whether a value is present and has the right shape. A falsy one is no check. */
export type Check = Code | undefined | false | "" | 0;

/** Ajv's name for a validator's second parameter. Ours receive the report in it. */
export const REPORT: Name = new Name("valCxt");

/** The value of a field, an item or a map's entry. */
export const VALUE: Name = new Name("value");

/** Text that is already JavaScript. */
export function verbatim(text: string): Code {
  return _(Object.assign([text], { raw: [text] }));
}

export function joined(codes: readonly Check[], separator: string): Code {
  return verbatim(codes.filter(Boolean).join(separator));
}

/** Each check runs only if those before it passed. */
export function inSequence(checks: readonly Check[]): Code {
  const given = checks.filter(Boolean) as Code[];
  return given.length > 1 ? joined(given, " && ") : (given[0] ?? _`true`);
}

export function isTrivial(check: Code): boolean {
  return String(check) === "true";
}

/** Trailing arguments that are undefined are left out. */
export function call(callee: Code, ...args: Argument[]): Code {
  const given = args.slice(0, args.findLastIndex((argument) => argument !== undefined) + 1);
  const codes = given.map((argument) => (argument === undefined ? _`void 0` : _`${argument}`));
  return _`${callee}(${joined(codes, ", ")})`;
}
