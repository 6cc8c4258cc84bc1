// The headers that a Route has the router set or delete.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IRouteHTTPHeader, IRouteHTTPHeaderActionUnion } from "../../generated/types.js";

/** The router manages these itself, or has other settings for them. */
const RESERVED_NAMES = ["cookie", "proxy", "set-cookie", "strict-transport-security"];

export function routeHeaderName(name: string, context: RuleContext): void {
  if (RESERVED_NAMES.includes(name.toLowerCase()))
    context.invalid("", name, `be none of ${RESERVED_NAMES.join(", ")}`, "forbidden");
  else if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) context.invalid("", name, "be the name of an HTTP header");
}

export function checkRouteHTTPHeaderActionUnion(
  { type, set }: Wire<IRouteHTTPHeaderActionUnion>,
  context: RuleContext,
): void {
  if (type === "Set" && !set) context.required("set", 'when type is "Set"');
  if (type === "Delete" && set) context.forbidden("set", 'when type is "Delete"');
}

/** A value is HAProxy's log format, in which OpenShift allows only another header or the client's certificate. */
function verifyValue({ action }: Wire<IRouteHTTPHeader>, context: RuleContext, side: "req" | "res"): void {
  const value = action?.set?.value;
  if (!value) return;
  const flags = String.raw`\{[-+]?[QXE](?:,[-+]?[QXE])*\}`;
  const sample = String.raw`\[(?:${side}\.hdr\([\dA-Za-z-]+\)|ssl_c_der)(?:,lower|,base64)*\]`;
  const literal = value.replace(new RegExp(`%%|%(?:${flags})?${sample}`, "g"), "");
  if (!literal.includes("%") && ![...literal].some((char) => char < " " || char === "\x7f")) return;
  const expected = `have no control characters, and use "%" only in %%, %[${side}.hdr(NAME)] or %[ssl_c_der]`;
  context.invalid("action.set.value", value, expected);
}

export function requestHeader(header: Wire<IRouteHTTPHeader>, context: RuleContext): void {
  verifyValue(header, context, "req");
}

export function responseHeader(header: Wire<IRouteHTTPHeader>, context: RuleContext): void {
  verifyValue(header, context, "res");
}
