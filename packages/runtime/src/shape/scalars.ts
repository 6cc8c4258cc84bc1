import { isBase64 } from "../formats/bytes.js";
import { isQuantity } from "../formats/quantity.js";
import { isCalendarDay, RFC_3339 } from "../formats/time.js";
import { DECODE } from "../levels.js";
import { repair } from "../repair.js";
import type { Report } from "../report.js";
import { mismatch, misshapen } from "./faults.js";

const INT64_LIMIT = 2 ** 63;

export function boolean(value: unknown, report: Report): boolean {
  return typeof value === "boolean" || mismatch(value, report, "true or false");
}

export function number(value: unknown, report: Report): boolean {
  return Number.isFinite(value) || typeof value === "bigint" || mismatch(value, report, "a number");
}

function tooWide(value: unknown, report: Report, bits: number): false {
  return mismatch(value, report.rule("integer", { bits }), `an integer that fits in ${bits} bits`);
}

export function int32(value: unknown, report: Report): boolean {
  if (typeof value === "number" && (value | 0) === value) return true;
  if (typeof value === "bigint") return report.custom ? int64(value, report) : repair(report, Number(value));
  if (!Number.isInteger(value)) return mismatch(value, report, "an integer");
  if (!report.custom) return tooWide(value, report, 32);
  if (!int64(value, report)) return false;
  // Before 1.36 the server stores any integer in a custom resource, but the controller cannot read it back.
  const { source } = report;
  report.source = report.release < 36 ? "controller" : "apiserver";
  if (report.level >= DECODE)
    report.rule("integer", { bits: 32 }).invalid("", value, "be an integer that fits in 32 bits", "type");
  report.source = source;
  return true;
}

export function int64(value: unknown, report: Report): boolean {
  // The number -2^63 is written out rounded, past the limit.
  if (Number.isInteger(value) && Math.abs(value as number) < INT64_LIMIT) return true;
  if (typeof value === "bigint" && value >= -INT64_LIMIT && value < INT64_LIMIT) return true;
  const isWhole = Number.isInteger(value) || typeof value === "bigint";
  return isWhole ? tooWide(value, report, 64) : mismatch(value, report, "an integer");
}

export function intOrString(value: unknown, report: Report): boolean {
  if (typeof value === "string") return true;
  if (!Number.isInteger(value) && typeof value !== "bigint") return mismatch(value, report, "an integer or a string");
  return (report.custom ? int64 : int32)(value, report);
}

export function quantity(value: unknown, report: Report): boolean {
  if (typeof value !== "string") {
    return Number.isFinite(value) || typeof value === "bigint" || mismatch(value, report, "a quantity");
  }
  if (isQuantity(value)) return true;
  const expected = 'be a quantity: a number and a suffix with no space between, such as "250m", "64Mi" or "2G"';
  return misshapen(report, report.rule("quantity").found(value, expected));
}

const A_TIME = 'an RFC 3339 time, such as "2025-01-31T08:00:00Z"';
const A_MICRO_TIME = 'an RFC 3339 time with six decimals, such as "2025-01-31T08:00:00.000000Z"';

export function time(value: unknown, report: Report, expected: string = A_TIME): boolean {
  if (typeof value !== "string") return mismatch(value, report, expected);
  const day = RFC_3339.exec(value)?.[1];
  return (!!day && isCalendarDay(day)) || misshapen(report, report.rule("time").found(value, `be ${expected}`));
}

export function microTime(value: unknown, report: Report): boolean {
  const lacksDecimals = typeof value === "string" && RFC_3339.exec(value)?.[3]?.length !== ".000000".length;
  if (lacksDecimals) return misshapen(report, report.rule("time").found(value, `be ${A_MICRO_TIME}`));
  return time(value, report, A_MICRO_TIME);
}

export function bytes(value: unknown, report: Report): boolean {
  if (typeof value === "string") {
    // The value stays out of the message: bytes are mostly keys and passwords.
    return (
      isBase64(value) ||
      isBase64(value.replace(/[\r\n]/g, "")) ||
      misshapen(report, "is not base64; encode it, with padding")
    );
  }
  // Go also reads a list of byte values.
  if (
    !report.custom &&
    Array.isArray(value) &&
    value.every((byte) => byte === null || (typeof byte === "number" && (byte & 255) === byte))
  ) {
    return repair(report, btoa(value.map((byte) => String.fromCharCode(byte)).join("")));
  }
  return mismatch(value, report, "a base64 string");
}
