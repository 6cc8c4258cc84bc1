// The conflicts of a server-side apply to an object that was read from a cluster, as issues of the manifest.
import {
  excerpt,
  type Fields,
  isObject,
  ownValue,
  type PathSegment,
  type RuleContext,
  run,
  show,
} from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { applyOffline, findApplier } from "./earlier-apply.js";
import { membersOf } from "./field-set.js";
import { fieldOf, itemElement, itemOf } from "./path-elements.js";
import type { Strategy } from "./strategy.js";
import type { Structure } from "./structure.js";

/** Finds the places of members in one manifest. Each list is indexed once, however many conflicts it has. */
function pathFinder(structure: Structure, manifest: Fields): (elements: string[]) => PathSegment[] {
  const positions = new Map<unknown, Map<string, number>>();
  const find = (part: Structure, value: unknown, [element, ...rest]: string[]): PathSegment[] => {
    if (element && isObject(value)) {
      const key = element.slice(2);
      return [key, ...find(fieldOf(part, key), ownValue(value, key), rest)];
    }
    if (!element || !Array.isArray(value)) return [];
    if (!positions.has(value)) positions.set(value, new Map(value.map((item, at) => [itemElement(part, item), at])));
    const index = positions.get(value)?.get(element);
    return index === undefined ? [] : [index, ...find(itemOf(part), value[index], rest)];
  };
  return (elements) => find(structure, manifest, elements);
}

export function conflictIssues(strategy: Strategy, live: Fields, manifest: Fields, options: CheckOptions): Issue[] {
  const { structure, statusSubresource } = strategy;
  const { name, forces, own, others } = findApplier(structure, live, manifest, options);
  if (forces || own.length + others.length === 0) return [];
  // kubectl takes over its client-side fields only after the server has accepted an apply.
  const owners = name === "kubectl" ? [...others, ...own.filter(({ operation }) => operation === "Update")] : others;
  const sent = statusSubresource ? { ...manifest, status: undefined } : manifest;
  const { conflicts } = applyOffline(structure, live, sent, { owned: undefined, others: owners }, name);
  const pathOf = pathFinder(structure, manifest);
  const report = (_: unknown, context: RuleContext): void => {
    for (const { owner, fields } of conflicts) {
      const { manager = "", subresource } = owner;
      const message =
        `is managed by ${show(manager)}${subresource ? ` through ${show(subresource)}` : ""}, ` +
        `so an apply by ${show(name)} may not change it; ` +
        "leave it out, write it exactly as it is stored, or apply with --force-conflicts";
      for (const elements of membersOf(fields))
        context.rule("fieldManager", { manager: excerpt(manager) ?? "" }).error("conflict", pathOf(elements), message);
    }
  };
  return run(manifest, report, undefined, false).issues;
}
