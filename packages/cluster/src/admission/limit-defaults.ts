// What LimitRanges fill into a pod, and the faults that only the filled pod has.
import { type ILimitRangeItem, Pod as PodClass } from "@kubekinds/core-v1";
import type { CheckOptions } from "@kubekinds/runtime";
import {
  applyRepairs,
  type Fields,
  ownValue,
  type PathSegment,
  type Repair,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { Place } from "../finding.js";
import { describeMember } from "../store/identity.js";
import type { Member } from "../store/member.js";
import { containersOf, type Pod } from "./pods.js";
import type { AdmissionRequest, Fault } from "./request.js";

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

const SIDES = [
  ["requests", "defaultRequest", "request"],
  ["limits", "default", "limit"],
] as const;

/**
 * Fills in the defaults of one LimitRange, in which the last entry wins, and notes them as the server does. Between two
 * LimitRanges, the server's order is left to chance, and the first wins here.
 */
export function fillDefaults(request: AdmissionRequest, limitRange: readonly Limit[]): Fillings {
  const fillings: Fillings = new Map();
  const repairs: Repair[] = [];
  const notes: string[] = [];
  const limits = limitRange.filter(({ item }) => item.type === "Container");
  for (const [{ name: container, resources }, path] of containersOf(request.object as Pod, [
    "containers",
    "initContainers",
  ])) {
    for (const [side, field, noun] of SIDES) {
      const sources = new Map(
        limits.flatMap((limit) => Object.keys(limit.item[field] ?? {}).map((name) => [name, limit])),
      );
      const missing = [...sources].filter(([name]) => ownValue(resources?.[side] ?? undefined, name) === undefined);
      for (const [name, limit] of missing) {
        repairs.push([[...path, "resources", side, name], limit.item[field]?.[name]]);
        fillings.set([...path, "resources", side, name].join(), placeIn(limit, field, name));
      }
      const names = missing
        .map(([name]) => name)
        .sort()
        .join(", ");
      if (names) notes.push(`${names} ${noun} for ${path[1] === "containers" ? "" : "init "}container ${container}`);
    }
  }
  if (notes.length === 0) return fillings;
  repairs.push([
    ["metadata", "annotations", "kubernetes.io/limit-ranger"],
    `LimitRanger plugin set: ${notes.join("; ")}`,
  ]);
  request.object = applyRepairs(request.object, repairs) as Fields;
  return fillings;
}

/** The server validates a pod after the defaults are in, so a default limit below a written request refuses it. */
export function faultsOfDefaults(unfilled: Pod, filled: Pod, fillings: Fillings, options: CheckOptions): Fault[] {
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
