// Generated code imports these by name. They are not meant to be called directly.

export { isDnsLabel as isShortName, isDnsSubdomain as isLongName, isUri, isUuid } from "@kubekinds/runtime/internal";
export * from "./cel/arithmetic.js";
export * from "./cel/calendar.js";
export * from "./cel/control.js";
export * from "./cel/conversions.js";
export { celSpend, celSpendOnMatch } from "./cel/cost.js";
export { celEqual, celNotEqual } from "./cel/equality.js";
export * from "./cel/interpolation.js";
export * from "./cel/lists.js";
export * from "./cel/maps.js";
export * from "./cel/named-formats.js";
export * from "./cel/network.js";
export * from "./cel/optionals.js";
export { celAtLeast, celAtMost, celCompare, celGreater, celLess } from "./cel/ordering.js";
export * from "./cel/quantity.js";
export {
  celListReader,
  celMapReader,
  celObjectReader,
  celReadBytes,
  celReadDate,
  celReadDateTime,
  celReadDouble,
  celReadDuration,
} from "./cel/readers.js";
export * from "./cel/regex.js";
export * from "./cel/rules.js";
export * from "./cel/semver.js";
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
  celSplit,
  celStartsWith,
  celSubstring,
  celTextIndexOf,
  celTextLastIndexOf,
  celTextSize,
  celTrim,
  celUpperAscii,
} from "./cel/strings.js";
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
} from "./cel/time.js";
export * from "./cel/url.js";
export { celBytes, celDouble, celInt, celOptional, celType, celTypeOf, celUint } from "./cel/values.js";
export * from "./formats/email.js";
export * from "./formats/identifiers.js";
export * from "./formats/network.js";
export * from "./formats/table.js";
export * from "./formats/values.js";
export * from "./pattern.js";
