// References to a Secret from a volume. The server checks them more or less strictly, depending on the source.
import { dnsLabel, dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { ISecretReference } from "../../../generated/types.js";

type Reference = Wire<ISecretReference>;

export function namedReference({ name }: Reference, context: RuleContext): void {
  if (!name) context.required("name");
}

export function namespacedReference(reference: Reference, context: RuleContext): void {
  namedReference(reference, context);
  if (!reference.namespace) context.required("namespace");
}

export function localSecret(reference: Reference, context: RuleContext): void {
  namedReference(reference, context);
  if (reference.name) dnsSubdomain(reference.name, context, "name");
}

export function driverSecret(reference: Reference, context: RuleContext): void {
  localSecret(reference, context);
  if (reference.namespace) dnsLabel(reference.namespace, context, "namespace");
  else context.required("namespace");
}
