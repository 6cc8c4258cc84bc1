import type { LoweredSchema, LoweredType } from "../../lower/schema.js";
import { minorOf } from "../../model/library.js";
import { withoutUndefined } from "../../model/visit.js";
import { literal } from "../literal.js";
import { limitsOf } from "../value-validation.js";

/** A default can be a whole object, and a pattern a page. */
const LONGEST_TAG = 200;

/** Keeps text from ending the comment, or from reading as a tag such as `@ts-ignore` or `@internal`. */
function asCommentLines(text: string): string[] {
  const inert = text.replaceAll("*/", "*\\/").replace(/(?<![\w.])@/g, "@\u200b");
  return inert
    .trim()
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => line.replace(/\p{Cc}/gu, " ").trimEnd());
}

/** Defaults and bounds, under JSON Schema's names. A constraint's size is in bytes, where `maxLength` counts characters. */
function keywordTags(schema: LoweredSchema): string[] {
  const { min, max, maxSize } = schema.constraint ?? {};
  const sizeKeyword = schema.type === "string" ? "maxBytes" : schema.items ? "maxItems" : "maxProperties";
  const keywords = withoutUndefined({
    default: schema.default ?? schema.serverDefault,
    ...limitsOf({ minimum: min, maximum: max, ...schema }),
    format: schema.format,
    ...(maxSize !== undefined && { [sizeKeyword]: maxSize }),
  });
  return Object.entries(keywords).flatMap(([keyword, value]) => {
    const text = asCommentLines(keyword === "default" ? literal(value) : String(value)).join(" ");
    return text.length > LONGEST_TAG ? [] : `@${keyword} ${text}`;
  });
}

export function docComment(schema: LoweredSchema, advice?: string): string {
  const { description, since, until, addedIn, deprecated } = schema;
  const removal = until && `Gone in Kubernetes 1.${minorOf(until) + 1}.`;
  const reasons = [
    removal,
    advice && asCommentLines(advice.charAt(0).toUpperCase() + advice.slice(1)).join(" "),
  ].filter(Boolean);
  const valueSpans = Object.entries((schema.items ?? schema).enumSpans ?? {});
  const lines = [
    ...(description ? asCommentLines(description) : []),
    ...valueSpans.map(
      ([value, span]) =>
        `\`${value}\`: ${span.since ? `since Kubernetes ${span.since}` : `until Kubernetes ${span.until}`}.`,
    ),
    ...keywordTags(schema),
    ...(since ? [`@since Kubernetes ${since}`] : []),
    ...(addedIn ? [`@since ${addedIn}`] : []),
    ...(deprecated || reasons.length > 0 ? [["@deprecated", ...reasons].join(" ")] : []),
  ];
  if (lines.length <= 1) return lines.length > 0 ? `/** ${lines[0]} */` : "";
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */`;
}

/** With the line break after it. */
export function typeComment(type: LoweredType): string {
  const text = docComment(
    { ...type, deprecated: type.deprecated || !!type.kind?.deprecation },
    type.kind?.facts.advice,
  );
  return text && `${text}\n`;
}
