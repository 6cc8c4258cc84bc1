import { isQualifiedName, notEmpty, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { ITopologySelectorTerm } from "@kubekinds/core-v1";
import { deprecatedNodeLabel } from "@kubekinds/core-v1/internal";
import { maxSize, type Report, type Wire } from "@kubekinds/runtime/internal";

type Parameters = Readonly<Record<string, string>>;

export function provisionerName(name: string, report: Report): void {
  if (!isQualifiedName(name.toLowerCase())) qualifiedName(name, report);
}

export function driverParameters(parameters: Parameters, report: Report): void {
  if ("" in parameters) report.error("invalid", "", "has an empty key");
  maxSize(Object.entries(parameters).flat().join(""), report, 256 * 1024);
}

export function volumeAttributes(parameters: Parameters, report: Report): void {
  notEmpty(parameters, report);
  driverParameters(parameters, report);
}

/** The order of a term's keys and values does not matter. */
export function topologies(terms: Wire<ITopologySelectorTerm>[], report: Report): void {
  const seen = new Set<string>();
  terms.forEach(({ matchLabelExpressions }, index) => {
    const parts = matchLabelExpressions?.map(({ key, values }) => JSON.stringify([key, values?.toSorted()])) ?? [];
    for (const [position, { key }] of matchLabelExpressions?.entries() ?? [])
      deprecatedNodeLabel(key ?? "", report, [index, "matchLabelExpressions", position, "key"]);
    const meaning = parts.sort().join();
    if (parts.length === 0) report.required([index, "matchLabelExpressions"]);
    else if (seen.has(meaning)) report.error("duplicate", [index], "says the same as an earlier term");
    seen.add(meaning);
  });
}
