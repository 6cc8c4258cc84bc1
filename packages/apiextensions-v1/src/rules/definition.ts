import { dictatedName, dnsSubdomain, isDnsLabel, isDnsSubdomain } from "@kubekinds/apimachinery/internal";
import { isUri } from "@kubekinds/crd-runtime";
import type { Path, Report, Wire } from "@kubekinds/runtime/internal";
import type {
  ICustomResourceConversion,
  ICustomResourceDefinition,
  ICustomResourceDefinitionNames,
  ICustomResourceDefinitionSpec,
} from "../../generated/types.js";

const APPROVAL = "api-approved.kubernetes.io";
const MAX_KIND_LENGTH = 63;

export function crdGroup(group: string, report: Report, path: Path = ""): void {
  if (!isDnsSubdomain(group)) dnsSubdomain(group, report, path);
  else if (!group.includes(".")) report.invalid(path, group, 'be a domain with a dot, such as "example.com"');
}

export function crdKind(kind: string, report: Report, path: Path = ""): void {
  if (/^[a-z]/i.test(kind) && isDnsLabel(kind.toLowerCase())) return;
  report.invalid(path, kind, 'be up to 63 letters, digits and "-", starting with a letter and not ending with "-"');
}

export function checkCustomResourceDefinitionNames(
  { kind, listKind }: Wire<ICustomResourceDefinitionNames>,
  report: Report,
): void {
  if (!kind) return;
  if (kind === listKind) report.invalid("listKind", listKind, "differ from kind");
  if (!listKind && kind.length <= MAX_KIND_LENGTH && `${kind}List`.length > MAX_KIND_LENGTH) {
    report.required("listKind", `where kind with "List" added is longer than ${MAX_KIND_LENGTH} characters`);
  }
}

export function checkCustomResourceConversion(
  { strategy, webhook }: Wire<ICustomResourceConversion>,
  report: Report,
): void {
  const versions = webhook?.conversionReviewVersions ?? [];
  if (strategy === "None" && (webhook?.clientConfig || versions.length > 0)) {
    report.forbidden("webhook", 'unless strategy is "Webhook"');
  }
  if (strategy !== "Webhook") return;
  if (!webhook) report.required("webhook", 'when strategy is "Webhook"');
  else {
    if (!webhook.clientConfig) report.required("webhook.clientConfig");
    if (!versions.includes("v1") && !versions.includes("v1beta1")) {
      report.error("required", "webhook.conversionReviewVersions", 'must include "v1" or "v1beta1"');
    }
  }
}

export function checkCustomResourceDefinitionSpec(spec: Wire<ICustomResourceDefinitionSpec>, report: Report): void {
  const stored = spec.versions?.filter((version) => version.storage).length;
  if (stored !== 1) report.error("invalid", "versions", `has ${stored} with storage: true, but needs exactly one`);
  if (spec.preserveUnknownFields) {
    report.forbidden("preserveUnknownFields", "to true; use x-kubernetes-preserve-unknown-fields in the schema");
  }
}

function verifyApproval(approval: string | undefined, report: Report): void {
  const expected = 'be the URL of the approving pull request, or a reason that starts with "unapproved"';
  if (!approval) report.required("", `in a group under k8s.io or kubernetes.io, and must ${expected}`);
  else if (!approval.startsWith("unapproved") && !(/^[^:/]+:\/\/[^/?]/.test(approval) && isUri(approval))) {
    report.invalid("", approval, expected);
  }
}

export function checkCustomResourceDefinition(
  { metadata, spec }: Wire<ICustomResourceDefinition>,
  report: Report,
): void {
  const [plural, group] = [spec?.names?.plural, spec?.group];
  if (!group) return;
  if (plural) dictatedName(metadata, report, `${plural}.${group}`, "the plural and the group");
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group)) {
    report.within(["metadata", "annotations", APPROVAL], metadata?.annotations?.[APPROVAL], verifyApproval);
  }
}
