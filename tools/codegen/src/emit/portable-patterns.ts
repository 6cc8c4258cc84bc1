// JSON Schema and Pydantic leave strings to other people's regular expressions: JavaScript's, Go's and Rust's. What is
// here means the same to all three.

import type { TextFormat } from "../lower/schema.js";
import { readingPattern } from "../pattern/index.js";
import { writeNative } from "../pattern/native.js";
import { parsePattern } from "../pattern/syntax.js";
import { both, mapNested, unlessEmpty, type ValueValidation } from "./value-validation.js";

const DAY = "[0-9]{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])";
const CLOCK = "(?:[01]?[0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]";
const ZONE = "(?:Z|[+-](?:[01][0-9]|2[0-4]):(?:[0-5][0-9]|60))";
const SUFFIX = "[numkMGTPE]|[KMGT]i|[eE][+-]?[0-9]{1,18}";
const DIGIT_64 = "[A-Za-z0-9+/]";
const WRAPPED_64 = `(?:${DIGIT_64}[\\r\\n]*)`;

export const TEXT_PATTERNS: Record<TextFormat, string> = {
  // The server lets the digits be left out, except before Pi and Ei.
  quantity: `^ *(?:[+-]?(?:[0-9]+(?:\\.[0-9]*)?|\\.[0-9]+)(?:${SUFFIX}|[PE]i)?|[+-]?\\.?(?:${SUFFIX})|[+-]\\.?|\\.) *$`,
  time: `^${DAY}T${CLOCK}(?:[.,][0-9]+)?${ZONE}$`,
  microTime: `^${DAY}T${CLOCK}[.,][0-9]{6}${ZONE}$`,
  bytes: `^[\\r\\n]*(?:${WRAPPED_64}{4})*(?:${WRAPPED_64}{2}(?:=[\\r\\n]*){2}|${WRAPPED_64}{3}=[\\r\\n]*)?$`,
};

const FORMAT_PATTERNS: Map<string, string> = new Map([
  ["date", `^${DAY}$`],
  ["date-time", `^${DAY}[Tt](?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:.[0-9]+)?(?:[Zz]|[+-][0-9]{2}:[0-9]{2})$`],
  ["byte", `^(?:${DIGIT_64}{4})*(?:${DIGIT_64}{2}==|${DIGIT_64}{3}=)?$`],
]);

/** Undefined where the pattern needs look-around, which Go and Rust lack, or names half a surrogate pair. */
function portablePattern(pattern: string): string | undefined {
  const source = writeNative(readingPattern(pattern, parsePattern)).slice(1, -"/u".length);
  let isPortable = true;
  const rewritten = source.replace(/\\u\{(\w+)\}|\\.|\[\^?\]|\(\?[<=]/g, (token, hex?: string) => {
    const point = hex === undefined ? undefined : Number.parseInt(hex, 16);
    if (token.startsWith("(") || (point !== undefined && point >= 0xd800 && point <= 0xdfff)) isPortable = false;
    if (point === undefined) return token === "[^]" ? "[\\s\\S]" : token === "[]" ? "[^\\s\\S]" : token;
    return point <= 0x7f ? `\\x${hex?.padStart(2, "0")}` : String.fromCodePoint(point);
  });
  return isPortable ? rewritten : undefined;
}

/** The validation with portable patterns in place of patterns and formats. `isExact` is false if any was left out. */
function convert({ pattern, format, ...validation }: ValueValidation): {
  validation: ValueValidation;
  isExact: boolean;
} {
  const [own, ofFormat] = [pattern && portablePattern(pattern), format && FORMAT_PATTERNS.get(format)];
  const inexact = new Set<unknown>();
  const { oneOf, not, ...rest }: ValueValidation = mapNested(validation, (part) => {
    const converted = convert(part);
    if (!converted.isExact) inexact.add(converted.validation);
    return converted.validation;
  });
  // An alternative that passes too much must not be what refuses a value.
  const isBlurred = oneOf?.some((part) => inexact.has(part));
  const kept = { ...rest, pattern: own ?? ofFormat, oneOf: isBlurred ? undefined : oneOf };
  const more = { pattern: own && ofFormat, anyOf: isBlurred ? oneOf : undefined };
  return {
    validation: both(unlessEmpty({ ...kept, not: inexact.has(not) ? undefined : not }), unlessEmpty(more)) ?? {},
    isExact: inexact.size === 0 && !pattern === !own && !format === !ofFormat,
  };
}

/** Never refuses a value that the given validation passes. */
export function portableValidation(validation: ValueValidation | undefined): ValueValidation | undefined {
  return validation && unlessEmpty(convert(validation).validation);
}
