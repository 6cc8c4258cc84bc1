// The parts of a timestamp, in UTC or in a zone given by name or as an offset such as "-08:00".
import { spendOnVisits } from "./cost.js";
import { celUnixSeconds, nanosecondsPastSecond, type Timestamp } from "./time.js";
import { quoted, raise } from "./values.js";

function namedZoneOffset(zone: string, milliseconds: number): string {
  // Building a formatter takes as long as thousands of other steps.
  spendOnVisits(5000);
  try {
    return new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" })
      .format(milliseconds)
      .replace(/.*GMT/, "");
  } catch {
    return raise(`${quoted(zone)} is not a time zone`);
  }
}

function offsetSeconds(zone: string, milliseconds: number): number {
  if (zone === "" || zone === "UTC") return 0;
  const isOffset = zone.includes(":");
  if (isOffset && !/^[+-]?\d{1,9}:[+-]?\d{1,9}$/.test(zone)) raise(`${quoted(zone)} is not a time zone`);
  const offset = isOffset ? zone : namedZoneOffset(zone, milliseconds);
  const [hours = 0, minutes = 0, seconds = 0] = offset.split(":").map(Number);
  return hours * 3600 + (offset.startsWith("-") ? -1 : 1) * (minutes * 60 + seconds);
}

/** A date whose UTC fields are those of the zone's clocks. */
function wallClock(timestamp: Timestamp, zone = ""): Date {
  spendOnVisits(30 + zone.length);
  const milliseconds = celUnixSeconds(timestamp) * 1000 + Math.floor(nanosecondsPastSecond(timestamp) / 1e6);
  return new Date(milliseconds + offsetSeconds(zone, milliseconds) * 1000);
}

export function celFullYear(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCFullYear();
}

export function celMonth(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCMonth();
}

export function celDayOfYear(timestamp: Timestamp, zone?: string): number {
  const date = wallClock(timestamp, zone);
  return (date.getTime() - new Date(date).setUTCMonth(0, 1)) / 86_400_000;
}

export function celDate(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCDate();
}

export function celDayOfMonth(timestamp: Timestamp, zone?: string): number {
  return celDate(timestamp, zone) - 1;
}

export function celDayOfWeek(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCDay();
}

export function celHours(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCHours();
}

export function celMinutes(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCMinutes();
}

export function celSeconds(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCSeconds();
}

export function celMilliseconds(timestamp: Timestamp, zone?: string): number {
  return wallClock(timestamp, zone).getUTCMilliseconds();
}
