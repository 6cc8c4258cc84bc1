// What generated code and the rules of the group packages call. Programs have no need of it.
export { classOf } from "./class-of.js";
export { canonical } from "./custom/canonical.js";
export { celRules, immutable, uncheckedRule } from "./custom/cel-rules.js";
export { type Embedding, embedded } from "./custom/embedded.js";
export * from "./custom/keywords.js";
export { passesByFormat } from "./custom/passes-by-format.js";
export { pairedBy, withPrevious } from "./custom/previous.js";
export {
  generatedName,
  scaleField,
  scaleStatusField,
  withName,
  withoutEmptyNames,
  withStoredStatus,
} from "./custom/resource.js";
export * from "./custom/structure.js";
export * from "./custom/value-keywords.js";
export { exactJson } from "./exact-json.js";
export { type Exemption, exempt } from "./exemptions.js";
export * from "./feature-gates.js";
export { fromUtf8, isBase64, toHex, toUtf8 } from "./formats/bytes.js";
export * from "./formats/ip.js";
export * from "./formats/names.js";
export { cleanPath } from "./formats/path.js";
export { formatPatterns, textPatterns } from "./formats/patterns.js";
export * from "./formats/quantity.js";
export { canonicalQuantity, formatQuantity, isInt64Amount } from "./formats/quantity-text.js";
export { parseSemanticVersion } from "./formats/semver.js";
export * from "./formats/time.js";
export { cut, decodeEscapes, escapePath, hasBadEscape, isUri, parseUrl, type UrlParts } from "./formats/url.js";
export { cannotBeDecoded, type Excerpt, formatField, isRefusal, type PathSegment } from "./issue.js";
export { defineKindClass, defineStableKind, type KindFacts, type Outline } from "./kind.js";
export { DECODE, FIELDS, FULL, NAMES, SCHEMA } from "./levels.js";
export { LimitError, MAX_DEPTH, MAX_ISSUES } from "./limits.js";
export { type Listed, MAX_LIST_NESTING, unpackLists } from "./lists.js";
export { defineType, defineValue, toTyped } from "./model.js";
export { didYouMean, nearest } from "./nearest.js";
export { LIST_DIRECTIVE } from "./patch.js";
export { type Fields, isObject, ownValue, setOwn, toPlain, valueAt } from "./plain.js";
export { describeReleases, NEWEST_RELEASE, OLDEST_RELEASE, parseMinorVersion, parseRelease } from "./release.js";
export { applyRepairs } from "./repair.js";
export { type Repair, Report, type Step, segmentsOf, type Validator } from "./report.js";
export type { Format, Path, Rule, RuleContext, Wire } from "./rule-context.js";
export * from "./rule-helpers.js";
export { asController, asRule, eachIn, errorsOf, oldValue, relay, validateAt } from "./rule-walks.js";
export * from "./run.js";
export { anyValue, list, map, string, stringList, stringMap } from "./shape/collections.js";
export * from "./shape/constraints.js";
export { inReleases, mismatch, unknownField, wrongType } from "./shape/faults.js";
export { at, enter, leave, requireFilled, requirePresent, struct } from "./shape/object.js";
export { boolean, bytes, int32, int64, intOrString, microTime, number, quantity, time } from "./shape/scalars.js";
export { describeType, excerpt, show } from "./show.js";
export { jsonText, MAX_REQUEST_SIZE, withSizeLimit } from "./size.js";
export { ValidationError } from "./validation-error.js";
