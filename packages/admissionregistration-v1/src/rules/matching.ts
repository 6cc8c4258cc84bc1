import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IMatchResources } from "../../generated/types.js";

export function notEmptyText(text: string, report: Report): void {
  if (!text) report.required("", "not to be empty");
}

/** The server misses some overlaps, depending on the order of the entries, and those pass here too. */
export function distinctResources(resources: string[], report: Report): void {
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
    if (earlier) report.invalid([index], entry, `be left out, as ${report.show(earlier)} covers it`);
    if (covering.includes(entry)) wildcards.add(entry);
  }
  if (resources.length > 1 && resources.includes("*/*"))
    report.error("invalid", "", 'has "*/*" beside other entries; keep either "*/*" or the others');
  else if (lastWithoutSubresource !== "*" && resources.includes("*"))
    report.error("invalid", "", `has "*" beside ${report.show(lastWithoutSubresource)}; keep one of them`);
}

export function hasResourceRules({ resourceRules }: Wire<IMatchResources>, report: Report): void {
  if (!resourceRules?.length) report.required("resourceRules", "in a policy");
}

export function mutableOperations({ resourceRules }: Wire<IMatchResources>, report: Report): void {
  resourceRules?.forEach(({ operations }, index) => {
    const position = operations?.indexOf("DELETE") ?? -1;
    if (position < 0) return;
    const path = ["resourceRules", index, "operations", position];
    report.invalid(path, "DELETE", "be an operation whose object can be changed: CREATE, UPDATE, CONNECT or *", "enum");
  });
}
