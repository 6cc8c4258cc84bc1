import { fitsInt64, type Instant, parseGoDuration, parseInstant } from "@kubekinds/runtime/internal";
import { spendOnVisits } from "./cost.js";
import { Box, celInt, type Duration, type Int, quoted, raise } from "./values.js";

export type Timestamp = Box<Instant>;

const SECOND = 1_000_000_000n;

export function durationOf(nanoseconds: bigint): Duration {
  return fitsInt64(nanoseconds) ? new Box("google.protobuf.Duration", nanoseconds) : raise("the duration is too long");
}

export function timestampOf(instant: Instant): Timestamp {
  return new Box("google.protobuf.Timestamp", instant, instant.nanoseconds);
}

export function celUnixSeconds({ value: { nanoseconds } }: Timestamp): number {
  return Number(nanoseconds / SECOND) - (nanoseconds % SECOND < 0n ? 1 : 0);
}

export function nanosecondsPastSecond({ value: { nanoseconds } }: Timestamp): number {
  return Number(((nanoseconds % SECOND) + SECOND) % SECOND);
}

function withinYears1To9999(instant: Instant): Timestamp {
  const timestamp = timestampOf(instant);
  const seconds = celUnixSeconds(timestamp);
  return seconds >= -62_135_596_800 && seconds < 253_402_300_800 ? timestamp : raise("the timestamp is out of range");
}

export function celToDuration(text: string): Duration {
  spendOnVisits(text.length * 10);
  return durationOf(parseGoDuration(text) ?? raise(`${quoted(text)} is not a duration`));
}

export function celToTimestamp(value: string | Int): Timestamp {
  if (typeof value !== "string") return withinYears1To9999({ nanoseconds: BigInt(value) * SECOND, offset: 0 });
  spendOnVisits(200 + value.length);
  return withinYears1To9999(parseInstant(value) ?? raise(`${quoted(value)} is not a timestamp`));
}

export function celDurationText({ value }: Duration): string {
  const seconds = Number(value / SECOND) + Number(value % SECOND) / 1e9;
  return `${Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/\.?0+$/, "") : seconds}s`;
}

export function celTimestampText(timestamp: Timestamp): string {
  spendOnVisits(100);
  const { offset } = timestamp.value;
  const clock = new Date((celUnixSeconds(timestamp) + offset) * 1000).toISOString().slice(0, -5);
  const fraction = `.${String(nanosecondsPastSecond(timestamp)).padStart(9, "0")}`.replace(/\.?0*$/, "");
  const minutes = Math.abs(offset) / 60;
  const zone = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
  return clock + fraction + (offset === 0 ? "Z" : (offset < 0 ? "-" : "+") + zone);
}

function shift(time: Timestamp | Duration, by: bigint): Timestamp | Duration {
  const { value } = time;
  return typeof value === "bigint"
    ? durationOf(value + by)
    : withinYears1To9999({ nanoseconds: value.nanoseconds + by, offset: value.offset });
}

/** At most one of the two is a timestamp. */
export function celAddTimes(left: Timestamp | Duration, right: Timestamp | Duration): Timestamp | Duration {
  return typeof right.value === "bigint" ? shift(left, right.value) : shift(right, left.value as bigint);
}

export function celSubtractTimes(left: Timestamp | Duration, right: Timestamp | Duration): Timestamp | Duration {
  return typeof right.value === "bigint"
    ? shift(left, -right.value)
    : durationOf((left.value as Instant).nanoseconds - right.value.nanoseconds);
}

export function celDurationHours({ value }: Duration): number {
  return Number(value / (3600n * SECOND));
}

export function celDurationMinutes({ value }: Duration): number {
  return Number(value / (60n * SECOND));
}

export function celDurationSeconds({ value }: Duration): number {
  return Number(value / SECOND);
}

export function celDurationMilliseconds({ value }: Duration): number {
  return Number(value / 1_000_000n);
}

export function celDurationNanoseconds({ value }: Duration): Int {
  return celInt(value);
}
