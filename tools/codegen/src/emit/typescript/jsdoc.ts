import { adviceOf, spanOf } from "../../lower/kind-facts.js";
import { type Library, minorOf } from "../../model/library.js";
import type { ApiPackage, NamedType, Schema } from "../../model/schema.js";

/** Keeps text from ending the comment, or from reading as a tag such as `@ts-ignore` or `@internal`. */
function asCommentLines(text: string): string[] {
  const inert = text.replaceAll("*/", "*\\/").replace(/(?<![\w.])@/g, "@\u200b");
  return inert
    .trim()
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => line.replace(/\p{Cc}/gu, " ").trimEnd());
}

function comment(schema: Schema, advice: string | undefined, indent: string): string {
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
    ...(since ? [`@since Kubernetes ${since}`] : []),
    ...(addedIn ? [`@since ${addedIn}`] : []),
    ...(deprecated || reasons.length > 0 ? [["@deprecated", ...reasons].join(" ")] : []),
  ];
  if (lines.length <= 1) return lines.length > 0 ? `${indent}/** ${lines[0]} */\n` : "";
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}`.trimEnd()).join("\n")}\n${indent} */\n`;
}

export function fieldComment(field: Schema): string {
  return comment(field, undefined, "  ");
}

export function typeComment(type: NamedType, apiPackage: ApiPackage, library: Library): string {
  const deprecated = type.deprecated || !!type.kind?.deprecation;
  return comment({ ...type, ...spanOf(type, apiPackage, library), deprecated }, adviceOf(type), "");
}
