// A Route's host, path and TLS settings, as ValidateRoute in OpenShift's library-go checks them.
import { conflict, isDnsLabel, isDnsSubdomain, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IRoute,
  IRouteHTTPHeader,
  IRouteHTTPHeaderActionUnion,
  IRouteSpec,
  ITLSConfig,
} from "../../generated/types.js";

const ALLOW_LONG_LABELS = "route.openshift.io/allow-non-dns-compliant-host";
const CERTIFICATE_FIELDS = ["certificate", "key", "caCertificate", "destinationCACertificate"] as const;

export function dottedLabels(name: string, context: RuleContext): void {
  if (!name.split(".").every(isDnsLabel))
    context.invalid("", name, 'be parts of 1 to 63 lower-case letters, digits and inner "-", with dots between them');
}

export function routePath(path: string, context: RuleContext): void {
  if (!/^\/[^# ]*$/.test(path)) context.invalid("", path, 'start with "/", and have no space and no "#"');
}

export function targetPort(port: number | string, context: RuleContext): void {
  if (!port) context.required("", "to be a port's name, or a number other than 0");
}

export function checkTLSConfig(tls: Wire<ITLSConfig>, context: RuleContext): void {
  const termination = tls.termination?.toLowerCase();
  const hasExternalCertificate = !!tls.externalCertificate?.name;
  if (termination === "passthrough") {
    const reason = "with passthrough, where the pod itself ends TLS";
    for (const field of CERTIFICATE_FIELDS) if (tls[field]) context.forbidden(field, reason);
    if (hasExternalCertificate) context.forbidden("externalCertificate", reason);
    if (tls.insecureEdgeTerminationPolicy === "Allow")
      context.invalid("insecureEdgeTerminationPolicy", "Allow", 'be "None" or "Redirect" with passthrough', "enum");
    return;
  }
  if (hasExternalCertificate && tls.certificate) conflict(context, "externalCertificate", "certificate");
  if (!tls.destinationCACertificate) return;
  // The server defaults termination only where there is no such certificate.
  if (!termination) context.required("termination", 'with destinationCACertificate; set it to "reencrypt"');
  else if (termination === "edge") context.forbidden("destinationCACertificate", 'unless termination is "reencrypt"');
}

export function checkRouteSpec(spec: Wire<IRouteSpec>, context: RuleContext): void {
  const { host, path, subdomain, tls, httpHeaders } = spec;
  if (spec.wildcardPolicy === "Subdomain" && !host) context.required("host", 'when wildcardPolicy is "Subdomain"');
  if (host && subdomain) context.warn("invalid", "subdomain", "may be ignored, because host is set");
  if (tls?.termination?.toLowerCase() !== "passthrough") return;
  const reason = "with passthrough, where the router cannot read the request";
  if (path) context.forbidden("path", reason);
  if (httpHeaders?.actions?.request?.length || httpHeaders?.actions?.response?.length)
    context.forbidden("httpHeaders", reason);
}

export function checkRoute({ metadata, spec }: Wire<IRoute>, context: RuleContext): void {
  const host = spec?.host;
  // A host that is no subdomain at all has its issue already.
  if (host && isDnsSubdomain(host) && metadata?.annotations?.[ALLOW_LONG_LABELS] !== "true")
    context.within("spec.host", host, dottedLabels);
}

// The headers that a Route has the router set or delete.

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
