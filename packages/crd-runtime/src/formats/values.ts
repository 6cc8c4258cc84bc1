// Formats that spell out a day, a length of time or a colour.
import { isBase64 as isBase64OrEmpty, parseDate, parseLooseDuration } from "@kubekinds/runtime/internal";

export function isDate(text: string): boolean {
  return parseDate(text) !== undefined;
}

/** Padded, and not empty. */
export function isBase64(text: string): boolean {
  return text !== "" && isBase64OrEmpty(text);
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
