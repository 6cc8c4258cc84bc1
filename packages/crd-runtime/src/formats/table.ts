import { isDateTime, isDnsLabel, isDnsSubdomain, isUri, isUuid, ownValue } from "@kubekinds/runtime/internal";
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
import { isBase64, isDate, isDuration, isHexColor, isRgbColor } from "./values.js";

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
