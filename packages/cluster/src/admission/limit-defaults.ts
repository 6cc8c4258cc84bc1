// What LimitRanges fill into a pod, and the faults that only the filled pod has.
import { type ILimitRangeItem, Pod as PodClass } from "@kubekinds/core-v1";
import type { CheckOptions } from "@kubekinds/runtime";
import type { PathSegment, Wire } from "@kubekinds/runtime/internal";
import type { Place } from "../finding.js";
import { describeMember } from "../store/identity.js";
import type { Member } from "../store/member.js";
import { containersOf, type Objection, type Pod } from "./request.js";

/** One entry of a LimitRange's `limits`. */
export interface Limit {
  member: Member;
  index: number;
  item: Wire<ILimitRangeItem>;
}

/** By the path of each filled field, joined, the default that it came from. */
export type Fillings = Map<string, Place>;

export function placeIn({ member, index }: Limit, ...path: PathSegment[]): Place {
  return { member, path: ["spec", "limits", index, ...path] };
}

/**
 * Changes the pod. Within a LimitRange the last entry wins. Between two, the server's order is left to chance, and the
 * first wins here.
 */
export function fillDefaults(pod: Pod, limitRanges: readonly (readonly Limit[])[]): Fillings {
  const fillings: Fillings = new Map();
  const limits = limitRanges.flatMap((entries) => entries.toReversed()).filter(({ item }) => item.type === "Container");
  for (const [container, path] of limits.length > 0 ? containersOf(pod) : []) {
    for (const limit of limits) {
      for (const [side, field] of [
        ["limits", "default"],
        ["requests", "defaultRequest"],
      ] as const) {
        for (const [name, quantity] of Object.entries(limit.item[field] ?? {})) {
          if (container.resources?.[side]?.[name] !== undefined) continue;
          container.resources = {
            ...container.resources,
            [side]: { ...container.resources?.[side], [name]: quantity },
          };
          fillings.set([...path, "resources", side, name].join(), placeIn(limit, field, name));
        }
      }
    }
  }
  return fillings;
}

/** The server validates a pod after the defaults are in, so a default limit below a written request refuses it. */
export function faultsOfDefaults(unfilled: Pod, filled: Pod, fillings: Fillings, options: CheckOptions): Objection[] {
  const [anyFilling] = fillings.values();
  if (!anyFilling) return [];
  const errorsOf = (pod: Pod) =>
    PodClass.check(pod, options).filter(({ severity, path }) => severity === "error" && path.includes("resources"));
  const errors = errorsOf(filled);
  const known = new Set(errors.length > 0 ? errorsOf(unfilled).map(({ field }) => field) : []);
  return errors
    .filter(({ field }) => !known.has(field))
    .map(({ path, message }) => {
      const sibling = (side: string): Place | undefined => fillings.get(path.with(-2, side).join());
      const related = sibling("limits") ?? sibling("requests") ?? anyFilling;
      return {
        path,
        message: `${message}, once ${describeMember(related.member)} has filled in its defaults`,
        related,
      };
    });
}
