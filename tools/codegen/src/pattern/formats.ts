const CHECKS: Map<string, string> = new Map([
  ["bsonobjectid", "isBsonObjectId"],
  ["byte", "isBase64"],
  ["cidr", "isCidr"],
  ["creditcard", "isCreditCard"],
  ["date", "isDate"],
  ["duration", "isDuration"],
  ["email", "isEmail"],
  ["hexcolor", "isHexColor"],
  ["hostname", "isHostname"],
  ["ipv4", "isIpv4"],
  ["ipv6", "isIpv6"],
  ["isbn", "isIsbn"],
  ["isbn10", "isIsbn10"],
  ["isbn13", "isIsbn13"],
  ["k8slongname", "isLongName"],
  ["k8sshortname", "isShortName"],
  ["mac", "isMac"],
  ["rgbcolor", "isRgbColor"],
  ["ssn", "isSsn"],
  ["uri", "isUri"],
  ["uuid", "isUuid"],
  ["uuid3", "isUuid3"],
  ["uuid4", "isUuid4"],
  ["uuid5", "isUuid5"],
]);

/**
 * The export of @kubekinds/crd-runtime that checks a string format, or nothing where the API server takes any text.
 * The server ignores hyphens in a format's name. `date-time` is checked by @kubekinds/runtime.
 */
export function formatCheckName(format: string): string | undefined {
  return CHECKS.get(format.replaceAll("-", ""));
}
