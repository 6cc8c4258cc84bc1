// How much of a reference to a Secret the server checks differs from one source to the next.
import { dnsLabel, dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { ISecretReference } from "../../../generated/types.js";

type Reference = Wire<ISecretReference>;

export function namedReference({ name }: Reference, report: Report): void {
  if (!name) report.required("name");
}

export function namespacedReference(reference: Reference, report: Report): void {
  namedReference(reference, report);
  if (!reference.namespace) report.required("namespace");
}

export function localSecret(reference: Reference, report: Report): void {
  namedReference(reference, report);
  if (reference.name) dnsSubdomain(reference.name, report, "name");
}

export function driverSecret(reference: Reference, report: Report): void {
  localSecret(reference, report);
  if (reference.namespace) dnsLabel(reference.namespace, report, "namespace");
  else report.required("namespace");
}
