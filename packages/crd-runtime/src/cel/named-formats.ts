// format.dns1123Label().validate(text) and the like.
import { isDateTime } from "@kubekinds/runtime/internal";
import { isLongName, isShortName, isUuid } from "../formats/identifiers.js";
import { isUri } from "../formats/network.js";
import { isBase64, isDate } from "../formats/values.js";
import { spendOnText } from "./cost.js";
import { Box, celOptional, type Optional } from "./values.js";

type Format = [test: (text: string) => boolean, expected: string];

function isLetterLabel(text: string): boolean {
  return isShortName(text) && !/^\d/.test(text);
}

function isLabelWord(text: string): boolean {
  return /^(?![_.-])[\w.-]{1,63}(?<![_.-])$/.test(text);
}

function isQualifiedName(text: string): boolean {
  const slash = text.indexOf("/");
  return isLabelWord(text.slice(slash + 1)) && (slash < 0 || isLongName(text.slice(0, slash)));
}

/** More will be added to a prefix, so it may end in a hyphen. The server then ignores the character before that too. */
function completed(prefix: string): string {
  return prefix.replace(/[^\u0080-\uffff]-$/, "a");
}

const FORMATS: Record<string, Format> = {
  dns1123Label: [isShortName, "a DNS label in lower case, of at most 63 characters"],
  dns1123Subdomain: [isLongName, "a DNS name in lower case, of at most 253 characters"],
  dns1035Label: [isLetterLabel, "a DNS label in lower case that starts with a letter, of at most 63 characters"],
  dns1123LabelPrefix: [(text) => isShortName(completed(text)), "the start of a DNS label in lower case"],
  dns1123SubdomainPrefix: [(text) => isLongName(completed(text)), "the start of a DNS name in lower case"],
  dns1035LabelPrefix: [(text) => isLetterLabel(completed(text)), "the start of a DNS label, with a letter first"],
  qualifiedName: [isQualifiedName, "a name of at most 63 characters, after an optional DNS name and a slash"],
  labelValue: [(text) => text === "" || isLabelWord(text), "a label value of at most 63 characters"],
  uri: [isUri, "an absolute URI or an absolute path"],
  uuid: [isUuid, "a UUID"],
  byte: [isBase64, "base64"],
  date: [isDate, "a date such as 2024-02-29"],
  datetime: [isDateTime, "a time such as 2024-02-29T12:00:00Z"],
};

export function celNamedFormat(name: string): Optional {
  return celOptional(Object.hasOwn(FORMATS, name) ? new Box("kubernetes.NamedFormat", FORMATS[name]) : undefined);
}

/** Empty for text that is valid, and otherwise a list of what is wrong. */
export function celValidate({ value: [test, expected] }: Box<Format>, text: string): Optional {
  spendOnText(text.length);
  return celOptional(test(text) ? undefined : [`must be ${expected}`]);
}
