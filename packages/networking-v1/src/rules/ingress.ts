import { dnsLabel, dnsSubdomain, pathSegment, portNumber } from "@kubekinds/apimachinery/internal";
import type { ITypedLocalObjectReference } from "@kubekinds/core-v1";
import { annotationOf, annotationPath, deprecatedAnnotation } from "@kubekinds/core-v1/internal";
import {
  conflict,
  exactlyOne,
  isDnsSubdomain,
  needsOneOf,
  parseIp,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import { IngressClassParametersReference_scope } from "../../generated/defaults.js";
import type {
  IHTTPIngressPath,
  IIngress,
  IIngressBackend,
  IIngressClassParametersReference,
  IIngressSpec,
  IServiceBackendPort,
} from "../../generated/types.js";

const CLASS_ANNOTATION = "kubernetes.io/ingress.class";

export function hostPattern(host: string, context: RuleContext): void {
  if (host.length > 253 || !isDnsSubdomain(host.startsWith("*.") ? host.slice(2) : host))
    context.invalid("", host, 'be a lower-case host name with no port, such as "example.com" or "*.example.com"');
}

export function ruleHost(host: string, context: RuleContext): void {
  if (parseIp(host)) context.invalid("", host, "be a host name, not an IP address");
  else hostPattern(host, context);
}

export function backendResource(
  { apiGroup, kind, name }: Wire<ITypedLocalObjectReference>,
  context: RuleContext,
): void {
  if (apiGroup != null) dnsSubdomain(apiGroup, context, "apiGroup");
  if (kind) pathSegment(kind, context, "kind");
  if (name) pathSegment(name, context, "name");
}

export function checkServiceBackendPort({ name, number }: Wire<IServiceBackendPort>, context: RuleContext): void {
  if (name && number) conflict(context, "name", "number");
  else if (number) portNumber(number, context, "number");
  else if (!name) needsOneOf(context, ["name", "number"]);
}

export function checkIngressBackend(backend: Wire<IIngressBackend>, context: RuleContext): void {
  exactlyOne(backend, context, ["service", "resource"]);
}

export function checkHTTPIngressPath({ path, pathType }: Wire<IHTTPIngressPath>, context: RuleContext): void {
  const isLiteral = pathType === "Exact" || pathType === "Prefix";
  if (!path) {
    if (isLiteral) context.required("path", `when pathType is ${pathType}`);
  } else if (path[0] !== "/") context.invalid("path", path, 'start with "/"');
  else if (isLiteral && /\/\/|\/\.\.?(\/|$)|%2f/i.test(path))
    context.invalid("path", path, `have no "//", "%2F", or "." or ".." step when pathType is ${pathType}`);
}

export function checkIngressSpec({ rules, defaultBackend }: Wire<IIngressSpec>, context: RuleContext): void {
  if (!rules?.length && !defaultBackend) context.required("rules", "unless defaultBackend is set");
}

export function checkIngress(ingress: Wire<IIngress>, context: RuleContext): void {
  const annotated = annotationOf(ingress, CLASS_ANNOTATION);
  const className = ingress.spec?.ingressClassName;
  if (className == null) deprecatedAnnotation(ingress, context, CLASS_ANNOTATION, "use spec.ingressClassName");
  else if (annotated !== undefined && annotated !== className)
    context.invalid(annotationPath(CLASS_ANNOTATION), annotated, "be the same as spec.ingressClassName");
}

export function checkIngressClassParametersReference(
  { scope, namespace }: Wire<IIngressClassParametersReference>,
  context: RuleContext,
): void {
  if (scope === "Namespace") {
    if (namespace) dnsLabel(namespace, context, "namespace");
    else context.required("namespace", "when scope is Namespace");
  } else if (namespace != null && (scope ?? IngressClassParametersReference_scope) === "Cluster")
    context.forbidden("namespace", "unless scope is Namespace");
}
