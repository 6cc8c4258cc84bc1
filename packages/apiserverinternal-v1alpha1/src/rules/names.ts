import { isDns1035Label, isDnsSubdomain, type Path, type RuleContext } from "@kubekinds/runtime/internal";

export function groupAndResource(name: string, context: RuleContext, path: Path = ""): void {
  const dot = name.lastIndexOf(".");
  if (dot < 0 || !isDnsSubdomain(name.slice(0, dot)) || !isDns1035Label(name.slice(dot + 1)))
    context.invalid(path, name, 'be a group, a "." and a resource, such as "apps.deployments"');
}
