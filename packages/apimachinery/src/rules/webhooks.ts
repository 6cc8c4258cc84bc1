// How the server reaches a webhook. Admission webhooks and a CRD's conversion webhook share this.
import { inRange, isDnsSubdomain, needsOneOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

interface ClientConfig {
  url: string;
  service: { name: string; namespace: string; path: string; port: number };
}

/** A name, or an IPv6 address in brackets, and an optional port. Only bytes beyond ASCII and "%" may be escaped. */
const HOST = /^(?:\[[\da-f:.]+(?:%25[^\]]+)?\]|(?:[-\w.~!$&'()*+,;=:<>"\]\u0080-\uffff]|%25|%[89a-f][\da-f])*)$/i;

/** What is wrong with the URL, as words that complete "it must …" (`ValidateWebhookURL`). */
function faultOfUrl(url: string): string | undefined {
  const [, authority, path = "", rest = ""] = /^https:\/\/([^/?#]*)([^?#]*)(.*)$/is.exec(url) ?? [];
  if (!authority) return 'start with "https://" and a host';
  if (authority.includes("@")) return "have no user or password";
  if (!HOST.test(authority.replace(/:\d*$/, "")) || /:(?!\d*$)[^:\]]*$/.test(authority))
    return "have a well-formed host and port";
  if (/[^ -~\u0080-\uffff]|%(?![\da-f]{2})/i.test(path))
    return 'have no control characters, and two hex digits after each "%"';
  return /^\??#?$/.test(rest) ? undefined : "have no query or fragment";
}

function verifyServicePath(path: string, context: RuleContext): void {
  if (path === "/" || (path[0] === "/" && path.slice(1).replace(/\/$/, "").split("/").every(isDnsSubdomain))) return;
  context.invalid("service.path", path, 'start with "/", with lower-case letters, digits, "-" and "." between slashes');
}

/** The rule of a WebhookClientConfig, its `service` included. */
export function webhookClientConfig({ url, service }: Wire<ClientConfig>, context: RuleContext): void {
  if (url != null && service) context.error("forbidden", "", "has both url and service; keep one of them");
  else if (url != null) {
    const expected = faultOfUrl(url);
    // A URL with "@" may hold a password, so the message leaves it out.
    if (expected && url.includes("@")) context.error("invalid", "url", `must ${expected}`);
    else if (expected) context.invalid("url", url, expected);
  } else if (service) {
    if (!service.name) context.required("service.name");
    if (!service.namespace) context.required("service.namespace");
    if (service.path) verifyServicePath(service.path, context);
    inRange(service.port, context, 1, 65535, "service.port");
  } else needsOneOf(context, ["url", "service"]);
}
