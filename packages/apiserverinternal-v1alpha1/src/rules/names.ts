import { isDns1035Label, isDnsSubdomain, type Path, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IStorageVersion } from "../../generated/types.js";

export function groupAndResource(name: string, context: RuleContext, path: Path = ""): void {
  const dot = name.lastIndexOf(".");
  if (dot < 0 || !isDnsSubdomain(name.slice(0, dot)) || !isDns1035Label(name.slice(dot + 1)))
    context.invalid(path, name, 'be a group, a "." and a resource, such as "apps.deployments"');
}

/** Unlike other rules for a name, `ValidateStorageVersionName` makes no allowance for a prefix. */
export function checkStorageVersion({ metadata }: Wire<IStorageVersion>, context: RuleContext): void {
  if (metadata?.generateName?.endsWith("-"))
    context.invalid("metadata.generateName", metadata.generateName, 'not end in "-"');
}
