// JSON Schema and Pydantic leave strings to other people's regular expressions: JavaScript's, Go's and Rust's. What is
// here means the same to all three.

import { formatPatterns, ownValue } from "@kubekinds/runtime/internal";
import { unlessEmpty } from "../model/visit.js";
import { readingPattern } from "../pattern/index.js";
import { writeNative } from "../pattern/native.js";
import { parsePattern } from "../pattern/syntax.js";
import { both, mapNested, type ValueValidation } from "./value-validation.js";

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
  const [own, ofFormat] = [pattern && portablePattern(pattern), format && ownValue(formatPatterns(), format)];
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
