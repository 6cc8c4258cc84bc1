// Formats that spell out a day, a length of time or a colour.
import { parseLooseDuration } from "../parse/duration.js";
import { parseDate } from "../parse/time.js";

export function isDate(text: string): boolean {
  return parseDate(text) !== undefined;
}

/** The server reads no further than a second `T`, and takes any character for the decimal point. */
export function isDateTime(text: string): boolean {
  const [date = "", time = ""] = text.split(/t/i, 2);
  return isDate(date) && /^(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:[^\n]\d+)?(?:[zZ]|[+-]\d\d:\d\d)$/u.test(time);
}

/** Padded, and not empty. */
export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text);
}

export function isDuration(text: string): boolean {
  return parseLooseDuration(text) !== undefined;
}

export function isHexColor(text: string): boolean {
  return /^#?(?:[\da-f]{3}){1,2}$/i.test(text);
}

export function isRgbColor(text: string): boolean {
  const channels = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(",", 4);
  const isChannel = (channel: string): boolean =>
    /^[\t\n\f\r ]*(?:0|[1-9]\d*)[\t\n\f\r ]*$/.test(channel) && Number(channel) < 256;
  return channels?.length === 3 && channels.every(isChannel);
}
