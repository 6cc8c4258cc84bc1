export interface Instant {
  /** Since 1970. */
  nanoseconds: bigint;
  /** Seconds east of UTC, as it was written. */
  offset: number;
}

/** `2024-02-29` as milliseconds since 1970, if there is such a day. */
export function parseDate(text: string): number | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return undefined;
  const date = new Date(text);
  return date.getUTCDate() === Number(text.slice(8)) ? date.getTime() : undefined;
}

/** RFC 3339, with the server's allowances: an hour of one digit, a decimal comma, and an offset of up to 24:60. */
export function parseInstant(text: string): Instant | undefined {
  const match =
    /^(.{10})T([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/.exec(text);
  const [, date = "", hour, minute, second, fraction = "", sign, zoneHours = 0, zoneMinutes = 0] = match ?? [];
  const midnight = parseDate(date);
  if (midnight === undefined) return undefined;
  const offset = (sign === "-" ? -60 : 60) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const seconds = midnight / 1000 + Number(hour) * 3600 + Number(minute) * 60 + Number(second) - offset;
  return { nanoseconds: BigInt(seconds) * 1_000_000_000n + BigInt(fraction.slice(0, 9).padEnd(9, "0")), offset };
}
