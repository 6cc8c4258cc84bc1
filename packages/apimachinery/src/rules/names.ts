// The formats of names. Each can be named in a constraint, or called by a rule with the path of a field.
import type { Path, RuleContext } from "@kubekinds/runtime/internal";

const DNS_SUBDOMAIN = /^[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/;
const LABEL_WORD = /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;
const QUALIFIED_NAME = /^(?:[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*\/)?[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;

const DASH = 45;
const LOWER_CASE = "lower-case letters, digits";
const ENDS = "starting and ending with a letter or digit";

/** The other formats try this first: most names pass it, and on so short a text a loop is quicker than a pattern. */
export function isDnsLabel(name: string): boolean {
  const last = name.length - 1;
  if (last < 0 || last >= 63) return false;
  for (let index = 0; index <= last; index++) {
    const code = name.charCodeAt(index);
    const isAlphanumeric = (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
    if (!isAlphanumeric && (code !== DASH || index === 0 || index === last)) return false;
  }
  return true;
}

export function isDnsSubdomain(name: string): boolean {
  return isDnsLabel(name) || (name.length <= 253 && DNS_SUBDOMAIN.test(name));
}

export function isLabelValue(value: string): boolean {
  return value === "" || isDnsLabel(value) || (value.length <= 63 && LABEL_WORD.test(value));
}

/** A name with an optional prefix, such as `app.kubernetes.io/name`. */
export function isQualifiedName(name: string): boolean {
  if (isDnsLabel(name)) return true;
  if (name.length > 63) {
    const prefixLength = name.indexOf("/");
    if (prefixLength > 253 || name.length - prefixLength - 1 > 63) return false;
  }
  return QUALIFIED_NAME.test(name);
}

export function dnsLabel(name: string, context: RuleContext, path: Path = ""): void {
  if (!isDnsLabel(name)) context.invalid(path, name, `be up to 63 ${LOWER_CASE} and "-", ${ENDS}`);
}

/** A DNS label that starts with a letter. */
export function dns1035Label(name: string, context: RuleContext, path: Path = ""): void {
  if (isDnsLabel(name) && name.charAt(0) > "9") return;
  context.invalid(
    path,
    name,
    `be up to 63 ${LOWER_CASE} and "-", starting with a letter and ending with a letter or digit`,
  );
}

export function dnsSubdomain(name: string, context: RuleContext, path: Path = ""): void {
  if (!isDnsSubdomain(name)) context.invalid(path, name, `be up to 253 ${LOWER_CASE}, "-" and ".", each part ${ENDS}`);
}

/** The least that any name must be: usable in a URL's path. */
export function pathSegment(name: string, context: RuleContext, path: Path = ""): void {
  if (/^\.\.?$|[/%]/.test(name)) context.invalid(path, name, 'have no "/" or "%", and not be "." or ".."');
}

export function qualifiedName(name: string, context: RuleContext, path: Path = ""): void {
  if (isQualifiedName(name)) return;
  context.invalid(
    path,
    name,
    `be up to 63 letters, digits, "-", "_" and ".", ${ENDS}, after an optional prefix such as "example.com/"`,
  );
}

export function labelValue(value: string, context: RuleContext, path: Path = ""): void {
  if (!isLabelValue(value))
    context.invalid(path, value, `be empty, or up to 63 letters, digits, "-", "_" and ".", ${ENDS}`);
}
