import * as formats from "@kubekinds/crd-runtime";
import { isDateTime, ownValue, type RuleContext } from "@kubekinds/runtime/internal";
import type { SchemaNode } from "./schema-tree.js";

type TextTest = (text: string) => boolean;

/** Defaults are held to the formats of names from this release, and custom resources from the next. */
const NAME_FORMATS_SINCE = 34;
const WARNINGS_SINCE = 34;
const NUMBER_WARNINGS_SINCE = 36;

/** The test of a string format in a default, if the release knows it. The server ignores hyphens in a format's name. */
export function stringFormatTest(format: string, release: number): TextTest | undefined {
  const tests: Record<string, TextTest> = {
    bsonobjectid: formats.isBsonObjectId,
    byte: formats.isBase64,
    cidr: formats.isCidr,
    creditcard: formats.isCreditCard,
    date: formats.isDate,
    datetime: isDateTime,
    duration: formats.isDuration,
    email: formats.isEmail,
    hexcolor: formats.isHexColor,
    hostname: formats.isHostname,
    ipv4: formats.isIpv4,
    ipv6: formats.isIpv6,
    isbn: formats.isIsbn,
    isbn10: formats.isIsbn10,
    isbn13: formats.isIsbn13,
    mac: formats.isMac,
    password: () => true,
    rgbcolor: formats.isRgbColor,
    ssn: formats.isSsn,
    uri: formats.isUri,
    uuid: formats.isUuid,
    uuid3: formats.isUuid3,
    uuid4: formats.isUuid4,
    uuid5: formats.isUuid5,
    ...(release >= NAME_FORMATS_SINCE && { k8slongname: formats.isLongName, k8sshortname: formats.isShortName }),
  };
  return ownValue(tests, format.replaceAll("-", ""));
}

function isKnownFormat(type: string, format: string, release: number): boolean {
  if (type !== "string" && release < NUMBER_WARNINGS_SINCE) return true;
  if (type === "integer") return format === "int32" || format === "int64";
  if (type === "number") return format === "float" || format === "double";
  return (type === "string" || type === "") && stringFormatTest(format, release - 1) !== undefined;
}

export function verifyFormatIsKnown({ type, format }: SchemaNode, context: RuleContext): void {
  if (!format || context.release < WARNINGS_SINCE || isKnownFormat(type ?? "", format, context.release)) return;
  context.warn(
    "invalid",
    "format",
    `found ${context.show(format)}, which the server does not know here, and so ignores`,
  );
}
