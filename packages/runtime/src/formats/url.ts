// URLs as Go's net/url reads them. The platform's URL class follows another standard: it mends what the server
// refuses, and rewrites hosts and paths.

import { fromUtf8, toHex, toUtf8 } from "./bytes.js";
import { readStrictIpBytes } from "./ip.js";

export interface UrlParts {
  scheme: string;
  user: string | undefined;
  /** With its port, if any. */
  host: string;
  /** What follows the scheme in a URL such as `mailto:me`, which has no path. */
  opaque: string;
  /** As written. */
  path: string;
  query: string | undefined;
  fragment: string;
}

export function hasBadEscape(text: string): boolean {
  return /%(?![\da-f]{2})/i.test(text);
}

export function decodeEscapes(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    fromUtf8(Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
  );
}

/** The path as written if that is fully escaped, and otherwise escaped afresh. */
export function escapePath(path: string): string {
  if (/^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path)) return path;
  return path.replace(/%[\da-fA-F]{2}|[^\w.~$&+,/:;=@-]/gu, (piece) => {
    const plain = piece.length === 3 ? decodeEscapes(piece) : "";
    if (/[\w.~$&+,/:;=@-]/.test(plain)) return plain;
    return (plain ? piece : toHex(toUtf8(piece)).replace(/../g, "%$&")).toUpperCase();
  });
}

/** The text before the first separator, and the text after it if there is one. */
export function cut(text: string, separator: string): [string, string | undefined] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + separator.length)];
}

function parseHost(written: string): string | undefined {
  // The server passes over whatever comes before the bracket of an IPv6 address.
  const text = written.slice(Math.max(written.lastIndexOf("["), 0));
  if (hasBadEscape(text) || /[^\w.~!$&'()*+,;=:[\]<>"%\u0080-\uffff-]/.test(text)) return undefined;
  if (!text.startsWith("[")) {
    const port = text.includes(":") ? text.slice(text.lastIndexOf(":") + 1) : "";
    // An escape in a name may stand only for a percent sign or a byte outside ASCII.
    return /\D/.test(port) || /%(?!25)[0-7]/.test(text) ? undefined : decodeEscapes(text);
  }
  const literal = /^\[(.*)\](?::\d*)?$/s.exec(text);
  const [address, zone] = cut(literal?.[1] ?? "", "%25");
  if (zone === "" || /%[89a-f]/i.test(zone ?? "") || readStrictIpBytes(address)?.length !== 16) return undefined;
  return decodeEscapes(text);
}

/** A request's target is absolute or starts with a slash, and has no fragment. A reference may have one. */
export function parseUrl(text: string, form: "request" | "reference"): UrlParts | undefined {
  const [target, fragment = ""] = form === "reference" ? cut(text, "#") : [text];
  if (/[^ -~\u0080-\uffff]/.test(target) || hasBadEscape(fragment)) return undefined;
  const prefix = /^[a-z][a-z\d+.-]*:/i.exec(target)?.[0] ?? "";
  const [rest, query] = cut(target.slice(prefix.length), "?");
  const scheme = prefix.slice(0, -1).toLowerCase();
  const url: UrlParts = { scheme, user: undefined, host: "", opaque: "", path: rest, query, fragment };
  if (target === "*") return url;
  if (!rest.startsWith("/")) return scheme ? { ...url, opaque: rest, path: "" } : undefined;

  if (rest.startsWith("//") && (scheme || (form === "reference" && rest[2] !== "/"))) {
    const [authority] = cut(rest.slice(2), "/");
    const at = authority.lastIndexOf("@");
    const host = parseHost(authority.slice(at + 1));
    if (at >= 0) url.user = authority.slice(0, at);
    if (host === undefined || /[^\w.:~!$&'()*+,;=%@-]/.test(url.user ?? "") || hasBadEscape(url.user ?? "")) {
      return undefined;
    }
    url.host = host;
    url.path = rest.slice(2 + authority.length);
  }
  return hasBadEscape(url.path) ? undefined : url;
}

/** What url.ParseRequestURI takes. */
export function isUri(text: string): boolean {
  return parseUrl(text, "request") !== undefined;
}
