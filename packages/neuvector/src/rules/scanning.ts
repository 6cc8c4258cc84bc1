// The profiles that tune vulnerability and compliance scans. A cluster has one of each.
import { allowOnly, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { INvComplianceProfile } from "../../generated/types.js";
import { balancedPattern } from "./formats.js";

export function vulnerabilityName(name: string, context: RuleContext): void {
  if (!name) context.required("");
  else if (name.startsWith("_")) allowOnly(name, context, ["_RecentVuln", "_RecentVulnWithoutFix"]);
  else balancedPattern(name, context);
}

export function imageFilter(image: string, context: RuleContext): void {
  if (!image || /^https?:/.test(image) || (image.includes(":") && image.lastIndexOf(":") < image.lastIndexOf("/"))) {
    context.invalid("", image, 'be an image without its registry, such as "library/nginx:*"');
  } else balancedPattern(image, context);
}

export function checkNvComplianceProfile(
  { metadata }: Pick<Wire<INvComplianceProfile>, "metadata">,
  context: RuleContext,
): void {
  if (metadata) allowOnly(metadata.name ?? "", context, ["default"], "metadata.name");
}

export const checkNvVulnerabilityProfile: typeof checkNvComplianceProfile = checkNvComplianceProfile;
