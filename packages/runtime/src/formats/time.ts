export interface Instant {
  /** Since 1970. */
  nanoseconds: bigint;
  /** Seconds east of UTC, as it was written. */
  offset: number;
}

/**
 * RFC 3339 as Go's time.Parse reads it: the hour may have one digit, the decimal mark may be a comma, and the offset
 * may reach 24:60. The groups are the day, the time of day, the fraction with its mark, and the offset.
 */
export const RFC_3339: RegExp =
  /^(\d{4}-\d\d-\d\d)T((?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d)([.,]\d+)?(Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

/** Whether a `YYYY-MM-DD` is in the calendar. */
export function isCalendarDay(day: string): boolean {
  // Every month has these days, and writing out a Date is slow.
  return /-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(day) || new Date(day).toJSON()?.startsWith(day);
}

/** `2024-02-29` as milliseconds since 1970, if there is such a day. */
export function parseDate(text: string): number | undefined {
  return /^\d{4}-\d\d-\d\d$/.test(text) && isCalendarDay(text) ? Date.parse(text) : undefined;
}

/** `08:30` or `08:30:15`, in seconds. */
function secondsOf(clock: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = clock.split(":").map(Number);
  return hours * 3600 + minutes * 60 + seconds;
}

export function parseInstant(text: string): Instant | undefined {
  const [, day = "", clock = "", fraction = "", zone = ""] = RFC_3339.exec(text) ?? [];
  const midnight = parseDate(day);
  if (midnight === undefined) return undefined;
  const offset = secondsOf(zone.slice(1)) * (zone.startsWith("-") ? -1 : 1);
  const seconds = midnight / 1000 + secondsOf(clock) - offset;
  return { nanoseconds: BigInt(seconds) * 1_000_000_000n + BigInt(fraction.slice(1, 10).padEnd(9, "0")), offset };
}

// Durations, in nanoseconds.

const UNITS: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 60e9, h: 3600e9 };

const WORDS: [RegExp, number][] = [
  [/^(?:ns$|nano)/, 1],
  [/^(?:[uµ]s$|micro)/, 1e3],
  [/^(?:ms$|milli)/, 1e6],
  [/^(?:s$|sec)/, 1e9],
  [/^(?:m$|min)/, 60e9],
  [/^(?:hr?$|hour)/, 3600e9],
  [/^(?:d$|day)/, 86_400e9],
  [/^(?:wk?$|week)/, 604_800e9],
];

export function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/**
 * A run of digits. One too long for 64 bits comes back as 2^64, because reading it exactly takes more than linear time.
 */
export function parseDigits(digits: string): bigint {
  return Number(digits) > 1e20 ? 1n << 64n : BigInt(digits);
}

/** Go's notation (time.ParseDuration), such as `1h30m` or `-1.5s`. */
export function parseGoDuration(text: string): bigint | undefined {
  const body = text.replace(/^[+-]/, "");
  if (body === "0") return 0n;
  const term = /(?=\.?\d)(\d*)(\.\d*)?(ns|[uµμm]s|[smh])/y;
  let total = 0n;
  do {
    const [, whole = "", fraction = "", unit] = term.exec(body) ?? [];
    if (!unit) return undefined;
    const size = UNITS[unit] as number;
    const decimals = fraction.slice(1, 19);
    total += parseDigits(whole) * BigInt(size) + BigInt(Math.trunc(Number(decimals) * (size / 10 ** decimals.length)));
  } while (term.lastIndex < body.length);
  if (text.startsWith("-")) total = -total;
  return fitsInt64(total) ? total : undefined;
}

/**
 * A CRD's `duration` format (strfmt.ParseDuration): Go's notation, or any text with a number and a unit, as `3 days`.
 */
export function parseLooseDuration(text: string): bigint | undefined {
  let total = parseGoDuration(text);
  if (total !== undefined) return total;
  for (const [, digits = "", word] of text.matchAll(/(\d+)[\t\n\f\r ]*([A-Za-zµ]*)/g)) {
    if (!word) continue;
    const count = parseDigits(digits);
    if (!fitsInt64(count)) return undefined;
    const size = WORDS.find(([spelling]) => spelling.test(word.toLowerCase()))?.[1];
    if (size) total = BigInt.asIntN(64, (total ?? 0n) + count * BigInt(size));
  }
  return total;
}
