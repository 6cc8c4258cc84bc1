// The formats of names, after k8s.io/apimachinery/pkg/util/validation.

const DNS_LABEL = /^[a-z0-9]+(?:-+[a-z0-9]+)*$/;
const DNS_SUBDOMAIN = /^[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/;
const LABEL_WORD = /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;
const QUALIFIED_NAME = /^(?:[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*\/)?[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;

export function isDnsLabel(name: string): boolean {
  return name.length <= 63 && DNS_LABEL.test(name);
}

export function isDnsSubdomain(name: string): boolean {
  return name.length <= 253 && DNS_SUBDOMAIN.test(name);
}

export function isLabelValue(value: string): boolean {
  return value === "" || (value.length <= 63 && LABEL_WORD.test(value));
}

/** A name with an optional prefix, such as `app.kubernetes.io/name`. */
export function isQualifiedName(name: string): boolean {
  if (name.length > 63) {
    const prefixLength = name.indexOf("/");
    if (prefixLength > 253 || name.length - prefixLength - 1 > 63) return false;
  }
  return QUALIFIED_NAME.test(name);
}

/** A DNS label that starts with a letter. */
export function isDns1035Label(name: string): boolean {
  return isDnsLabel(name) && name.charAt(0) > "9";
}

/** Each hyphen may be left out. */
export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text);
}

// An image's reference, [HOST/]PATH[:TAG][@DIGEST], as `reference.Parse` in OpenShift's library-go reads it.

const HOST = /^(?:[a-z\d]+(?:-+[a-z\d]+)*)(?:\.[a-z\d]+(?:-+[a-z\d]+)*)*(?::\d+)?$/i;
const PATH_PART = /^[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*$/;
const TAG = /:\w[\w.-]{0,127}$/;
const DIGEST = /^(?:sha256:[\da-fA-F]{64}|sha384:[\da-fA-F]{96}|sha512:[\da-fA-F]{128})$/;
const LONGEST_NAME = 255;

export function isImageReference(reference: string): boolean {
  const [tagged = "", digest, excess] = reference.split("@");
  if (excess !== undefined || (digest !== undefined && !DIGEST.test(digest))) return false;
  const name = tagged.replace(TAG, "");
  const parts = name.split("/");
  const path = parts.length > 1 && HOST.test(parts[0] as string) ? parts.slice(1) : parts;
  return name.length <= LONGEST_NAME && path.every((part) => PATH_PART.test(part));
}
