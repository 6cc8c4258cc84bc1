import { notEmpty, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { ITopologySelectorTerm } from "@kubekinds/core-v1";
import { deprecatedNodeLabel } from "@kubekinds/core-v1/internal";
import { isQualifiedName, maxSize, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

type Parameters = Readonly<Record<string, string>>;

export function provisionerName(name: string, context: RuleContext): void {
  if (!isQualifiedName(name.toLowerCase())) qualifiedName(name, context);
}

export function driverParameters(parameters: Parameters, context: RuleContext): void {
  if ("" in parameters) context.error("invalid", "", "has an empty key");
  maxSize(Object.entries(parameters).flat().join(""), context, 256 * 1024);
}

export function volumeAttributes(parameters: Parameters, context: RuleContext): void {
  notEmpty(parameters, context);
  driverParameters(parameters, context);
}

/** The order of a term's keys and values does not matter. */
export function topologies(terms: Wire<ITopologySelectorTerm>[], context: RuleContext): void {
  const seen = new Set<string>();
  terms.forEach(({ matchLabelExpressions }, index) => {
    const parts = matchLabelExpressions?.map(({ key, values }) => JSON.stringify([key, values?.toSorted()])) ?? [];
    for (const [position, { key }] of matchLabelExpressions?.entries() ?? [])
      deprecatedNodeLabel(key ?? "", context, [index, "matchLabelExpressions", position, "key"]);
    const meaning = parts.sort().join();
    if (parts.length === 0) context.required([index, "matchLabelExpressions"]);
    else if (seen.has(meaning)) context.error("duplicate", [index], "says the same as an earlier term");
    seen.add(meaning);
  });
}
