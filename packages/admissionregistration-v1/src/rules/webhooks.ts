import { isDnsSubdomain, type RuleContext } from "@kubekinds/runtime/internal";

export function webhookName(name: string, context: RuleContext): void {
  if (!isDnsSubdomain(name) || name.split(".").length < 3)
    context.invalid("", name, 'be a lower-case domain of three or more parts, such as "pods.example.com"');
}

export function knownReviewVersion(versions: string[], context: RuleContext): void {
  if (versions.length > 0 && !versions.includes("v1") && !versions.includes("v1beta1"))
    context.error("invalid", "", 'has no version that the server speaks; add "v1"');
}
