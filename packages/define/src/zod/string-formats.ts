import type { Schema } from "@kubekinds/codegen/internal/compile";
import * as z from "zod";
import type { Place } from "../faults.js";
import { escapeText, named, patternDemands } from "./patterns.js";

type FormatDefinition = z.core.$ZodCheckStringFormatDef &
  Partial<Pick<z.core.$ZodURLDef, "protocol" | "hostname" | "normalize">> & {
    prefix: string;
    suffix: string;
    includes: string;
    position?: number;
    local?: boolean;
    precision?: number | null;
    fn?: unknown;
  };

/** Zod checks these by their patterns and nothing else. Others, such as an IBAN, have a pattern and a checksum. */
const BY_PATTERN =
  /^(regex|lowercase|uppercase|guid|uuid|email|nanoid|cuid2?|ulid|xid|ksuid|date|datetime|time|ipv4|mac|cidrv4|e164)$/;

function urlDemands({ protocol, hostname, normalize }: FormatDefinition, place: Place): Schema {
  if (normalize) return place.refuse("normalizes a URL, and the server stores a value as it is; leave that option out");
  if (!protocol && !hostname) return { format: "uri", pattern: named("url", "^[a-zA-Z][a-zA-Z0-9+.-]*:") };
  const scheme = /^\^http(s\??)?\$$/.exec(protocol?.source ?? "");
  if (!scheme || (hostname && hostname.source !== z.regexes.domain.source))
    return place.refuse("has a pattern for a part of a URL; use z.httpUrl(), or z.url().regex() for the whole text");
  const domain = String.raw`(?:[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?\.)+[a-zA-Z]{2,63}(?::\d*)?(?:[/?#]|$)`;
  const start = `^[hH][tT][tT][pP]${scheme[1]?.replace("s", "[sS]") ?? ""}://`;
  return { format: "uri", pattern: named("httpUrl", start + (hostname ? `(?:[^/?#]*@)?${domain}` : "[^/?#]")) };
}

function namedDemands(format: string, pattern: RegExp, place: Place): Schema {
  const demands = patternDemands(pattern, place);
  return demands.pattern && format !== "regex" && /^[a-z]\w*$/i.test(format)
    ? { ...demands, pattern: named(format, demands.pattern) }
    : demands;
}

/** What one of Zod's string formats demands. Where it has a pattern, that is used: the server's formats are looser. */
export function formatDemands(given: z.core.$ZodCheckStringFormatDef, place: Place): Schema {
  const definition = given as FormatDefinition;
  const { format, pattern, position, local, precision, fn } = definition;
  // Of a custom format that is only a pattern, as `z.hex()` is, Zod makes a function that tests it.
  if (fn)
    return pattern && String(fn) === String(Reflect.get(z.hex().def, "fn"))
      ? namedDemands(format, pattern, place)
      : refuseFormat(format, place);
  switch (format) {
    case "starts_with":
      return { pattern: `^${escapeText(definition.prefix)}` };
    case "ends_with":
      return { pattern: `${escapeText(definition.suffix)}$` };
    case "includes":
      return { pattern: (position ? `[\\s\\S]{${position}}` : "") + escapeText(definition.includes) };
    case "base64":
    case "base64url":
      return namedDemands(format, z.regexes[format], place);
    case "url":
      return urlDemands(definition, place);
    case "ipv6":
      return { format: "ipv6" };
    case "cidrv6":
      return { format: "cidr", pattern: String.raw`:.*/(?:0|[1-9]\d*)$` };
  }
  if (!pattern || !BY_PATTERN.test(format)) return refuseFormat(format, place);
  // With these formats, a rule reads the text as a timestamp.
  const isTime = format === "datetime" && !local && precision !== -1;
  return {
    ...(isTime ? { format: "date-time" } : format === "date" && { format }),
    ...namedDemands(format, pattern, place),
  };
}

function refuseFormat(format: string, place: Place): Schema {
  return place.refuse(`has the format "${format}", which the server cannot check as Zod does; use .regex() or rule()`);
}
