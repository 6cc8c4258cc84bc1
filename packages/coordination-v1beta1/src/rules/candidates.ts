import { qualifiedName } from "@kubekinds/apimachinery/internal";
import { parseSemanticVersion, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ILeaseCandidateSpec } from "../../generated/types.js";

/** v1alpha1 has a list of strategies. */
type CandidateSpec = Wire<ILeaseCandidateSpec & { preferredStrategies: string[] }>;

export { configKey as candidateName } from "@kubekinds/core-v1/internal";

const BY_VERSION = "OldestEmulationVersion";

export function leaseStrategy(strategy: string, context: RuleContext): void {
  if (strategy.includes("/")) qualifiedName(strategy, context);
  else if (strategy !== BY_VERSION)
    context.invalid("", strategy, `be "${BY_VERSION}", or have a prefix such as "example.com/"`);
}

function isOlder(version: string[], other: string[]): boolean {
  const index = version.findIndex((part, position) => part !== other[position]);
  // A pre-release comes before its release, and after any pre-release that it extends.
  if (index < 0) return version.length > 3 && other.length > version.length;
  const [part = "", otherPart] = [version[index], other[index]];
  if (otherPart === undefined) return index === 3;
  const [isNumber, isOtherNumber] = [/^\d+$/.test(part), /^\d+$/.test(otherPart)];
  if (isNumber !== isOtherNumber) return isNumber;
  return isNumber ? Number(part) < Number(otherPart) : part < otherPart;
}

export function checkLeaseCandidateSpec(spec: CandidateSpec, context: RuleContext): void {
  const { binaryVersion, emulationVersion } = spec;
  const binary = parseSemanticVersion(binaryVersion ?? "");
  const emulated = parseSemanticVersion(emulationVersion ?? "");
  if (binary && emulated && isOlder(binary, emulated))
    context.invalid(
      "binaryVersion",
      binaryVersion,
      `be at least emulationVersion (${context.show(emulationVersion)})`,
      "range",
    );
  if (spec.strategy !== BY_VERSION && !spec.preferredStrategies?.includes(BY_VERSION)) return;
  if (!emulationVersion || emulated?.join(".") === "0.0.0")
    context.required("emulationVersion", `for the strategy ${BY_VERSION}, and must be above 0.0.0`);
  if (!binaryVersion) context.required("binaryVersion", `for the strategy ${BY_VERSION}`);
}
