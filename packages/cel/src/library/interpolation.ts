// "%s has %d".format([...]), which rules use mostly for their messages.
import { toHex, toUtf8 } from "@kubekinds/runtime/internal";
import { celBytesText, celDoubleText, celScalarText, celToDouble } from "./conversions.js";
import { spendOnText, spendOnVisits } from "./cost.js";
import { celEntries } from "./maps.js";
import { celCompare } from "./ordering.js";
import { celQuote } from "./strings.js";
import { celDurationText, celTimestampText, type Timestamp } from "./time.js";
import { type Box, type Double, type Duration, type Int, numberIn, raise, typeName } from "./values.js";

function plain(value: unknown): string {
  const type = typeName(value);
  if (type === "string") return value as string;
  if (type === "int" || type === "uint" || type === "bool") return celScalarText(value as Int);
  if (type === "double") return celDoubleText(value as Double);
  if (type === "bytes") return celBytesText(value as Uint8Array);
  if (type === "null_type") return "null";
  if (type === "type") return (value as Box<string>).value;
  if (type === "google.protobuf.Duration") return celDurationText(value as Duration);
  if (type === "google.protobuf.Timestamp") return celTimestampText(value as Timestamp);
  if (type === "list") return `[${(value as unknown[]).map(nested).join(", ")}]`;
  if (type !== "map") raise(`a ${type} cannot be formatted`);
  const entries = celEntries(value as object).map(([key, item]) => [nested(key), nested(item)]);
  entries.sort(([left], [right]) => celCompare(left, right));
  return `{${entries.map((entry) => entry.join(":")).join(", ")}}`;
}

/** Inside a list or a map, values are written as CEL would write them. */
function nested(value: unknown): string {
  const type = typeName(value);
  const text = plain(value);
  spendOnVisits(20 + text.length);
  if (type === "string") return celQuote(text);
  if (type === "bytes") return `b${celQuote(text)}`;
  if (type.startsWith("google.protobuf.")) return `${type.slice(16).toLowerCase()}("${text}")`;
  if (type !== "double") return text;
  const number = (value as Double).value;
  return Number.isFinite(number) ? decimals(number, 6, false) : `"${text}"`;
}

function decimals(value: number, digits: number, useGrouping: boolean): string {
  spendOnVisits(3000);
  const shown = Math.min(digits, 20);
  const options = {
    minimumFractionDigits: shown,
    maximumFractionDigits: shown,
    useGrouping,
    roundingMode: "halfEven" as const,
  };
  // Below 1e21 toFixed gives the exact digits, so that only a true half is rounded to even.
  const exact = Math.abs(value) < 1e21 ? value.toFixed(100) : Number.isFinite(value) ? BigInt(value) : value;
  return new Intl.NumberFormat("en-US", options)
    .format(exact as number)
    .replace(/\d$/, `$&${"0".repeat(digits - shown)}`);
}

function scientific(value: number, width: number): string {
  spendOnVisits(100);
  if (!Number.isFinite(value)) return decimals(value, 0, false).padStart(width);
  const [mantissa, exponent = ""] = value.toExponential(6).split("e");
  const raised = exponent
    .slice(1)
    .padStart(2, "0")
    .replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `${mantissa}×10${exponent.startsWith("-") ? "⁻" : ""}${raised}`.padStart(width);
}

function clause(verb: string, precision: number, value: unknown): string {
  const type = typeName(value);
  if (verb === "s") return plain(value);
  if (verb === "X") return clause("x", precision, value).toUpperCase();
  if (verb === "f" || verb === "e") {
    if (type === "double" || (type === "string" && /^(?:NaN|-?Infinity)$/.test(value as string))) {
      const number = celToDouble(value as Double).value;
      return verb === "f" ? decimals(number, precision, true) : scientific(number, precision);
    }
  } else if (type === "int" || type === "uint") {
    const radix = { b: 2, o: 8, d: 10, x: 16 }[verb];
    if (radix) return BigInt(numberIn(value) as Int).toString(radix);
  } else if (verb === "b" && type === "bool") return value ? "1" : "0";
  else if (verb === "x" && type === "string") return toHex(toUtf8(value as string));
  else if (verb === "x" && type === "bytes") return toHex(value as Uint8Array);
  return raise(`%${verb} cannot format a ${type}`);
}

export function celFormat(template: string, values: unknown[]): string {
  spendOnText(template.length);
  let next = 0;
  return template.replace(/%(?:\.(\d+))?(.?)/gs, (whole, precision: string | undefined, verb: string) => {
    if (whole === "%%") return "%";
    if (next >= values.length) raise("the format has more clauses than values");
    spendOnText(Number(precision ?? 0));
    const text = clause(verb, Number(precision ?? 6), values[next++]);
    spendOnVisits(20 + text.length * (/x/i.test(verb) ? 5 : 1));
    return text;
  });
}
