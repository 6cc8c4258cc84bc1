// format.dns1123Label().validate(text) and the like.
import {
  isBase64,
  isDateTime,
  isDns1035Label,
  isDnsLabel,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
  isUri,
  isUuid,
  parseDate,
} from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { Box, celOptional, type Optional } from "./values.js";

type Format = [test: (text: string) => boolean, expected: string];

/**
 * More will be added to a prefix, so it may end in a hyphen. maskTrailingDash then drops the character before that too.
 */
function completed(prefix: string): string {
  return prefix.replace(/[^\u0080-\uffff]-$/, "a");
}

const FORMATS: Record<string, Format> = {
  dns1123Label: [isDnsLabel, "a DNS label in lower case, of at most 63 characters"],
  dns1123Subdomain: [isDnsSubdomain, "a DNS name in lower case, of at most 253 characters"],
  dns1035Label: [isDns1035Label, "a DNS label in lower case that starts with a letter, of at most 63 characters"],
  dns1123LabelPrefix: [(text) => isDnsLabel(completed(text)), "the start of a DNS label in lower case"],
  dns1123SubdomainPrefix: [(text) => isDnsSubdomain(completed(text)), "the start of a DNS name in lower case"],
  dns1035LabelPrefix: [(text) => isDns1035Label(completed(text)), "the start of a DNS label, with a letter first"],
  qualifiedName: [isQualifiedName, "a name of at most 63 characters, after an optional DNS name and a slash"],
  labelValue: [isLabelValue, "a label value of at most 63 characters"],
  uri: [isUri, "an absolute URI or an absolute path"],
  uuid: [isUuid, "a UUID"],
  byte: [(text) => text !== "" && isBase64(text), "base64"],
  date: [(text) => parseDate(text) !== undefined, "a date such as 2024-02-29"],
  datetime: [isDateTime, "a time such as 2024-02-29T12:00:00Z"],
};

export function celNamedFormat(name: string): Optional {
  return celOptional(Object.hasOwn(FORMATS, name) ? new Box("kubernetes.NamedFormat", FORMATS[name]) : undefined);
}

/** Empty for text that is valid, and otherwise a list of what is wrong. */
export function celValidate({ value: [test, expected] }: Box<Format>, text: string): Optional {
  spendOnText(text.length);
  spendOnVisits(50 + text.length * 4);
  return celOptional(test(text) ? undefined : [`must be ${expected}`]);
}
