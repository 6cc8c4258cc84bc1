// The functions that a plan calls. Generated code imports them by these names.
export * from "./library/arithmetic.js";
export * from "./library/calendar.js";
export * from "./library/control.js";
export * from "./library/conversions.js";
export { celSpend } from "./library/cost.js";
export { celEqual, celNotEqual } from "./library/equality.js";
export * from "./library/interpolation.js";
export * from "./library/lists.js";
export * from "./library/maps.js";
export type { Budget } from "./library/metering.js";
export * from "./library/named-formats.js";
export * from "./library/network.js";
export * from "./library/optionals.js";
export { celAtLeast, celAtMost, celCompare, celGreater, celLess } from "./library/ordering.js";
export * from "./library/quantity.js";
export {
  celListReader,
  celMapReader,
  celObjectReader,
  celReadBytes,
  celReadDate,
  celReadDateTime,
  celReadDouble,
  celReadDuration,
} from "./library/readers.js";
export { celFindAll, celFindFirst, celMatches } from "./library/regex.js";
export * from "./library/rules.js";
export * from "./library/semver.js";
export {
  celCharAt,
  celConcatBytes,
  celConcatText,
  celContains,
  celEndsWith,
  celJoin,
  celLowerAscii,
  celQuote,
  celReplace,
  celSpendOnMatch,
  celSplit,
  celStartsWith,
  celSubstring,
  celTextIndexOf,
  celTextLastIndexOf,
  celTextSize,
  celTrim,
  celUpperAscii,
} from "./library/strings.js";
export {
  celAddTimes,
  celDurationHours,
  celDurationMilliseconds,
  celDurationMinutes,
  celDurationNanoseconds,
  celDurationSeconds,
  celDurationText,
  celSubtractTimes,
  celTimestampText,
  celToDuration,
  celToTimestamp,
  celUnixSeconds,
} from "./library/time.js";
export * from "./library/url.js";
export { celBytes, celDouble, celInt, celOptional, celType, celTypeOf, celUint } from "./library/values.js";
