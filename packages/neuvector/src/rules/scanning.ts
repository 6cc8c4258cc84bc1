// The profiles that tune vulnerability and compliance scans. A cluster has one of each.
import { allowOnly, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { INvComplianceProfile, INvVulnerabilityProfile } from "../../generated/types.js";
import { balancedPattern } from "./formats.js";

export function vulnerabilityName(name: string, report: Report): void {
  if (!name) report.required("");
  else if (name.startsWith("_")) allowOnly(name, report, ["_RecentVuln", "_RecentVulnWithoutFix"]);
  else balancedPattern(name, report);
}

export function imageFilter(image: string, report: Report): void {
  if (!image || /^https?:/.test(image) || (image.includes(":") && image.lastIndexOf(":") < image.lastIndexOf("/"))) {
    report.invalid("", image, 'be an image without its registry, such as "library/nginx:*"');
  } else balancedPattern(image, report);
}

export function checkNvComplianceProfile(
  { metadata }: Pick<Wire<INvComplianceProfile>, "metadata">,
  report: Report,
): void {
  if (metadata) allowOnly(metadata.name ?? "", report, ["default"], "metadata.name");
}

export function checkNvVulnerabilityProfile(profile: Wire<INvVulnerabilityProfile>, report: Report): void {
  checkNvComplianceProfile(profile, report);
}
