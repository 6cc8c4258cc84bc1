import { isDnsLabel, isDnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { Path, RuleContext } from "@kubekinds/runtime/internal";

export function groupAndResource(name: string, context: RuleContext, path: Path = ""): void {
  const dot = name.lastIndexOf(".");
  const resource = name.slice(dot + 1);
  if (dot < 0 || !isDnsSubdomain(name.slice(0, dot)) || !isDnsLabel(resource) || /^\d/.test(resource))
    context.invalid(path, name, 'be a group, a "." and a resource, such as "apps.deployments"');
}
