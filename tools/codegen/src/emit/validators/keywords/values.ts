// JSON Schema's keywords for a value of the right type. The runtime's helpers apply each as the API server does.
import { _, type Code } from "ajv/dist/core.js";
import { minorOf } from "../../../model/library.js";
import { formatCheckName } from "../../../pattern/formats.js";
import { compilePattern, readingPattern } from "../../../pattern/index.js";
import { type Check, call, inSequence, isTrivial, joined, REPORT, VALUE } from "../code.js";
import type { Keyword, Site } from "../site.js";

/** Kubernetes 1.34 knows k8s-short-name and k8s-long-name, but enforces only what the release before it did. */
const NAME_FORMATS_SINCE = 35;

export function isAlwaysEnforced(format: string | undefined): boolean {
  return format !== undefined && !format.startsWith("k8s");
}

function enumChecks({ schema, scope, call: callHelper }: Site): Check[] {
  const spans = Object.entries(schema.enumSpans ?? {});
  return [
    callHelper(schema.ratcheting ? "inEnum" : "supportedValue", scope.data(schema.enum)),
    ...spans.map(([value, { since, until }]) =>
      callHelper("valueInReleases", value, since && minorOf(since), until && minorOf(until)),
    ),
  ];
}

function boundKeyword(inclusive: "minimum" | "maximum", exclusive: "exclusiveMinimum" | "exclusiveMaximum"): Keyword {
  return {
    keywords: [inclusive, exclusive],
    check: ({ schema, call: callHelper }) =>
      callHelper(inclusive, schema[inclusive] ?? schema[exclusive], exclusive in schema || undefined),
  };
}

function sizeKeyword(size: "Length" | "Items" | "Properties", helper: string): Keyword {
  const [min, max] = [`min${size}`, `max${size}`] as const;
  return {
    keywords: [min, max],
    check: ({ schema, call: callHelper }) =>
      (!!schema[min] || schema[max] !== undefined) && callHelper(helper, schema[min] ?? 0, schema[max]),
  };
}

function patternCheck({ schema: { pattern = "" }, scope, call: callHelper }: Site): Code {
  const matcher = readingPattern(pattern, () => compilePattern(pattern, (name) => String(scope.crdRuntime(name))));
  return callHelper("matches", scope.constant(matcher), pattern);
}

function formatCheck({ schema: { type, format = "" }, scope, call: callHelper }: Site): Check {
  const name = formatCheckName(format);
  // Shipped packages have times, and must not need the CRD runtime for them.
  const test = format === "date-time" ? scope.runtime("isDateTime") : name && scope.crdRuntime(name);
  const check = inSequence([!type && callHelper("couldHaveFormat"), test && callHelper("hasFormat", test, format)]);
  if (isTrivial(check)) return undefined;
  return isAlwaysEnforced(format) ? check : _`(${REPORT}.release < ${NAME_FORMATS_SINCE} || ${check})`;
}

function alternativesKeyword(keyword: "anyOf" | "oneOf", helper: string): Keyword {
  const check = ({ schema, scope, subschema, call: callHelper }: Site): Code => {
    const validators = schema[keyword]?.map((part) => scope.asValidator(subschema(part))) ?? [];
    return callHelper(helper, scope.constant(_`[${joined(validators, ", ")}]`));
  };
  return { keywords: [keyword], check };
}

function allOfChecks({ schema, scope, data, subschema }: Site): Check[] {
  const checks = schema.allOf?.map(subschema) ?? [];
  return data === VALUE ? checks : checks.map((check) => call(scope.asValidator(check), data, REPORT));
}

function uniqueCheck({ schema: { uniqueBy = [] }, scope, call: callHelper }: Site): Code {
  return callHelper("distinctItems", uniqueBy.length > 0 ? scope.data(uniqueBy) : undefined);
}

export const VALUE_KEYWORDS: readonly Keyword[] = [
  { keywords: ["enum"], check: enumChecks },
  boundKeyword("minimum", "exclusiveMinimum"),
  boundKeyword("maximum", "exclusiveMaximum"),
  { keywords: ["multipleOf"], check: (site) => site.call("multipleOf", site.schema.multipleOf) },
  sizeKeyword("Length", "lengthWithin"),
  sizeKeyword("Items", "itemsWithin"),
  sizeKeyword("Properties", "entriesWithin"),
  { keywords: ["pattern"], check: patternCheck },
  { keywords: ["format"], check: formatCheck },
  { keywords: ["allOf"], check: allOfChecks },
  alternativesKeyword("anyOf", "anyOf"),
  alternativesKeyword("oneOf", "exactlyOneOf"),
  {
    keywords: ["not"],
    check: (site) => site.call("noneOf", site.scope.asValidator(site.subschema(site.schema.not ?? {}))),
  },
  { keywords: ["uniqueBy"], check: uniqueCheck },
];
