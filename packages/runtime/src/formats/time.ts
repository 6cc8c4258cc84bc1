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
