import { dictatedName, dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { isUri } from "@kubekinds/crd-runtime";
import { isDnsLabel, isDnsSubdomain, type Path, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  ICustomResourceConversion,
  ICustomResourceDefinition,
  ICustomResourceDefinitionNames,
  ICustomResourceDefinitionSpec,
} from "../../generated/types.js";

const APPROVAL = "api-approved.kubernetes.io";
const MAX_KIND_LENGTH = 63;

export function crdGroup(group: string, context: RuleContext, path: Path = ""): void {
  if (!isDnsSubdomain(group)) dnsSubdomain(group, context, path);
  else if (!group.includes(".")) context.invalid(path, group, 'be a domain with a dot, such as "example.com"');
}

export function crdKind(kind: string, context: RuleContext, path: Path = ""): void {
  if (/^[a-z]/i.test(kind) && isDnsLabel(kind.toLowerCase())) return;
  context.invalid(path, kind, 'be up to 63 letters, digits and "-", starting with a letter and not ending with "-"');
}

export function checkCustomResourceDefinitionNames(
  { kind, listKind }: Wire<ICustomResourceDefinitionNames>,
  context: RuleContext,
): void {
  if (!kind) return;
  if (kind === listKind) context.invalid("listKind", listKind, "differ from kind");
  if (!listKind && kind.length <= MAX_KIND_LENGTH && `${kind}List`.length > MAX_KIND_LENGTH) {
    context.required("listKind", `where kind with "List" added is longer than ${MAX_KIND_LENGTH} characters`);
  }
}

export function checkCustomResourceConversion(
  { strategy, webhook }: Wire<ICustomResourceConversion>,
  context: RuleContext,
): void {
  const versions = webhook?.conversionReviewVersions ?? [];
  if (strategy === "None" && (webhook?.clientConfig || versions.length > 0)) {
    context.forbidden("webhook", 'unless strategy is "Webhook"');
  }
  if (strategy !== "Webhook") return;
  if (!webhook) context.required("webhook", 'when strategy is "Webhook"');
  else {
    if (!webhook.clientConfig) context.required("webhook.clientConfig");
    if (!versions.includes("v1") && !versions.includes("v1beta1")) {
      context.error("required", "webhook.conversionReviewVersions", 'must include "v1" or "v1beta1"');
    }
  }
}

export function checkCustomResourceDefinitionSpec(
  spec: Wire<ICustomResourceDefinitionSpec>,
  context: RuleContext,
): void {
  const stored = spec.versions?.filter((version) => version.storage).length;
  if (stored !== 1) context.error("invalid", "versions", `has ${stored} with storage: true, but needs exactly one`);
  if (spec.preserveUnknownFields) {
    context.forbidden("preserveUnknownFields", "to true; use x-kubernetes-preserve-unknown-fields in the schema");
  }
}

function verifyApproval(approval: string | undefined, context: RuleContext): void {
  const expected = 'be the URL of the approving pull request, or a reason that starts with "unapproved"';
  if (!approval) context.required("", `in a group under k8s.io or kubernetes.io, and must ${expected}`);
  else if (!approval.startsWith("unapproved") && !(/^[^:/]+:\/\/[^/?]/.test(approval) && isUri(approval))) {
    context.invalid("", approval, expected);
  }
}

export function checkCustomResourceDefinition(
  { metadata, spec }: Wire<ICustomResourceDefinition>,
  context: RuleContext,
): void {
  const [plural, group] = [spec?.names?.plural, spec?.group];
  if (!group) return;
  if (plural) dictatedName(metadata, context, `${plural}.${group}`, "the plural and the group");
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group)) {
    context.within(["metadata", "annotations", APPROVAL], metadata?.annotations?.[APPROVAL], verifyApproval);
  }
}
