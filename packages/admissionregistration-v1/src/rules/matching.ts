import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IMatchResources } from "../../generated/types.js";

export function notEmptyText(text: string, context: RuleContext): void {
  if (!text) context.required("", "not to be empty");
}

/** validateResources misses some overlaps, depending on the order of the entries, so those pass here too. */
export function distinctResources(resources: string[], context: RuleContext): void {
  const wildcards = new Set<string>();
  let lastWithoutSubresource = "*";
  for (const [index, entry] of resources.entries()) {
    const slash = entry.indexOf("/");
    if (slash < 0) {
      lastWithoutSubresource = entry || lastWithoutSubresource;
      continue;
    }
    const covering = [`${entry.slice(0, slash)}/*`, `*${entry.slice(slash)}`];
    const earlier = covering.find((wildcard) => wildcards.has(wildcard));
    if (earlier) context.invalid([index], entry, `be left out, as ${context.show(earlier)} covers it`);
    if (covering.includes(entry)) wildcards.add(entry);
  }
  if (resources.length > 1 && resources.includes("*/*"))
    context.error("invalid", "", 'has "*/*" beside other entries; keep either "*/*" or the others');
  else if (lastWithoutSubresource !== "*" && resources.includes("*"))
    context.error("invalid", "", `has "*" beside ${context.show(lastWithoutSubresource)}; keep one of them`);
}

export function hasResourceRules({ resourceRules }: Wire<IMatchResources>, context: RuleContext): void {
  if (!resourceRules?.length) context.required("resourceRules", "in a policy");
}

export function mutableOperations({ resourceRules }: Wire<IMatchResources>, context: RuleContext): void {
  resourceRules?.forEach(({ operations }, index) => {
    const position = operations?.indexOf("DELETE") ?? -1;
    if (position < 0) return;
    const path = ["resourceRules", index, "operations", position];
    context.invalid(
      path,
      "DELETE",
      "be an operation whose object can be changed: CREATE, UPDATE, CONNECT or *",
      "enum",
    );
  });
}
