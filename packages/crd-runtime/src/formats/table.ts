import {
  isBase64 as isBase64OrEmpty,
  isDateTime,
  isDnsLabel,
  isDnsSubdomain,
  isUri,
  isUuid,
  ownValue,
  parseDate,
  parseLooseDuration,
} from "@kubekinds/runtime/internal";
import { isEmail } from "./email.js";
import {
  isBsonObjectId,
  isCreditCard,
  isIsbn,
  isIsbn10,
  isIsbn13,
  isSsn,
  isUuid3,
  isUuid4,
  isUuid5,
} from "./identifiers.js";
import { isCidr, isHostname, isIpv4, isIpv6, isMac } from "./network.js";

// Formats that spell out a day, a length of time or a colour.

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

type TextTest = (text: string) => boolean;

/** The string formats that the API server enforces in a CRD (`supportedFormats` in apiextensions-apiserver). */
const STRING_FORMATS: Record<string, TextTest> = {
  bsonobjectid: isBsonObjectId,
  byte: isBase64,
  cidr: isCidr,
  creditcard: isCreditCard,
  date: isDate,
  datetime: isDateTime,
  duration: isDuration,
  email: isEmail,
  hexcolor: isHexColor,
  hostname: isHostname,
  ipv4: isIpv4,
  ipv6: isIpv6,
  isbn: isIsbn,
  isbn10: isIsbn10,
  isbn13: isIsbn13,
  k8slongname: isDnsSubdomain,
  k8sshortname: isDnsLabel,
  mac: isMac,
  rgbcolor: isRgbColor,
  ssn: isSsn,
  uri: isUri,
  uuid: isUuid,
  uuid3: isUuid3,
  uuid4: isUuid4,
  uuid5: isUuid5,
};

/** Undefined where the API server takes any text. It ignores hyphens in a format's name. */
export function formatTest(format: string): TextTest | undefined {
  return ownValue(STRING_FORMATS, format.replaceAll("-", ""));
}
