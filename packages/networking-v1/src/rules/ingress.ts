import { dnsSubdomain, isDnsSubdomain, parseIp, pathSegment, portNumber } from "@kubekinds/apimachinery/internal";
import type { ITypedLocalObjectReference } from "@kubekinds/core-v1";
import { annotationOf, annotationPath, deprecatedAnnotation } from "@kubekinds/core-v1/internal";
import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type {
  IHTTPIngressPath,
  IIngress,
  IIngressBackend,
  IIngressSpec,
  IServiceBackendPort,
} from "../../generated/types.js";

const CLASS_ANNOTATION = "kubernetes.io/ingress.class";

export function hostPattern(host: string, report: Report): void {
  if (host.length > 253 || !isDnsSubdomain(host.startsWith("*.") ? host.slice(2) : host))
    report.invalid("", host, 'be a lower-case host name with no port, such as "example.com" or "*.example.com"');
}

export function ruleHost(host: string, report: Report): void {
  if (parseIp(host)) report.invalid("", host, "be a host name, not an IP address");
  else hostPattern(host, report);
}

export function backendResource({ apiGroup, kind, name }: Wire<ITypedLocalObjectReference>, report: Report): void {
  if (apiGroup != null) dnsSubdomain(apiGroup, report, "apiGroup");
  if (kind) pathSegment(kind, report, "kind");
  if (name) pathSegment(name, report, "name");
}

export function checkServiceBackendPort({ name, number }: Wire<IServiceBackendPort>, report: Report): void {
  if (name && number) report.forbidden("name", "together with number; keep one of them");
  else if (number) portNumber(number, report, "number");
  else if (!name) report.error("required", "", "needs one of name, number");
}

export function checkIngressBackend(backend: Wire<IIngressBackend>, report: Report): void {
  exactlyOne(backend, report, ["service", "resource"]);
}

export function checkHTTPIngressPath({ path, pathType }: Wire<IHTTPIngressPath>, report: Report): void {
  const isLiteral = pathType === "Exact" || pathType === "Prefix";
  if (!path) {
    if (isLiteral) report.required("path", `when pathType is ${pathType}`);
  } else if (path[0] !== "/") report.invalid("path", path, 'start with "/"');
  else if (isLiteral && /\/\/|\/\.\.?(\/|$)|%2f/i.test(path))
    report.invalid("path", path, `have no "//", "%2F", or "." or ".." step when pathType is ${pathType}`);
}

export function checkIngressSpec({ rules, defaultBackend }: Wire<IIngressSpec>, report: Report): void {
  if (!rules?.length && !defaultBackend) report.required("rules", "unless defaultBackend is set");
}

export function checkIngress(ingress: Wire<IIngress>, report: Report): void {
  const annotated = annotationOf(ingress, CLASS_ANNOTATION);
  const className = ingress.spec?.ingressClassName;
  if (className == null) deprecatedAnnotation(ingress, report, CLASS_ANNOTATION, "use spec.ingressClassName");
  else if (annotated !== undefined && annotated !== className)
    report.invalid(annotationPath(CLASS_ANNOTATION), annotated, "be the same as spec.ingressClassName");
}
