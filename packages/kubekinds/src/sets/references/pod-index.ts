import { ownValue } from "@kubekinds/runtime/internal";
import { borrowedTemplateOf } from "../faults/rollout.js";
import { ensure } from "../identity-map.js";
import { type Member, readObject } from "../member.js";
import { type ObjectSet, perSet } from "../object-set.js";
import { ROLLOUT } from "../pod-templates.js";
import { LabelIndex, type Selector } from "./label-index.js";
import { type Labels, type PodGroup, podGroupsFrom } from "./pod-groups.js";
import { Suggestions } from "./suggestions.js";

export interface Pods extends PodGroup {
  member: Member;
}

/** The pods of one namespace of one set. */
interface NamespaceIndex {
  all: LabelIndex<Pods>;
  /** Apart from the others, so that a search for a rival passes over no Jobs and no Pods. */
  claimed: LabelIndex<Pods>;
  /** By a label's key, for its values. */
  suggestions: Map<string, Suggestions>;
}

function groupsOf(member: Member, set: ObjectSet): readonly PodGroup[] {
  if (member.groupKind === "PodTemplate") return [];
  const rollout = member.groupKind === ROLLOUT ? readObject(member) : undefined;
  const borrowed = rollout && borrowedTemplateOf(member, rollout, set);
  return borrowed ? podGroupsFrom(member, rollout, borrowed.template) : (member.digest.podGroups ?? []);
}

const indexesOf: (set: ObjectSet) => Map<string, NamespaceIndex> = /*#__PURE__*/ perSet((set) => {
  const indexes = new Map<string, NamespaceIndex>();
  for (const member of set.members) {
    for (const group of set.isCurrent(member) ? groupsOf(member, set) : []) {
      const { all, claimed } = ensure(indexes, member.namespace, () => ({
        all: new LabelIndex<Pods>(),
        claimed: new LabelIndex<Pods>(),
        suggestions: new Map(),
      }));
      const pods = { ...group, member };
      all.add(pods);
      if (group.isClaimed) claimed.add(pods);
    }
  }
  return indexes;
});

function layersOf(set: ObjectSet, namespace: string): NamespaceIndex[] {
  return [set, set.context].flatMap((layer) => (layer && indexesOf(layer).get(namespace)) ?? []);
}

/** Some pods in the namespace of `from` that the selector matches, other than its own. */
export function findPods(from: Member, selector: Selector, among: "all" | "claimed", set: ObjectSet): Pods | undefined {
  for (const layer of layersOf(set, from.namespace)) {
    const pods = layer[among].find(selector, ({ member }) => member !== from && set.isCurrent(member));
    if (pods) return pods;
  }
}

/** A selector that differs from this one by a likely typo in one value, and that selects something. */
export function mendedLabel(from: Member, labels: Labels, set: ObjectSet): string | undefined {
  for (const { all, suggestions } of layersOf(set, from.namespace)) {
    for (const key in labels) {
      const value = ensure(suggestions, key, () => new Suggestions(all.valuesOf(key))).nearestTo(String(labels[key]));
      if (value === undefined || value === ownValue(labels, key)) continue;
      if (findPods(from, { matchLabels: { ...labels, [key]: value } }, "all", set)) return `${key}=${value}`;
    }
  }
}
