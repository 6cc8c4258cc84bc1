import { ownValue } from "@kubekinds/runtime/internal";
import { borrowedTemplateOf } from "../controllers/rollout.js";
import { packageOf } from "../kinds/registry.js";
import { ROLLOUT } from "../pod-templates.js";
import { addTo, ensure } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import { perStore, type Store } from "../store/store.js";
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

function groupsOf(member: Member, store: Store): readonly PodGroup[] {
  if (member.groupKind === "PodTemplate") return [];
  const rollout = member.groupKind === ROLLOUT ? readObject(member) : undefined;
  const borrowed = rollout && borrowedTemplateOf(member, rollout, store);
  return borrowed ? podGroupsFrom(member, rollout, borrowed.template) : (member.digest.podGroups ?? []);
}

const indexesOf: (store: Store) => Map<string, NamespaceIndex> = /*#__PURE__*/ perStore((store) => {
  const indexes = new Map<string, NamespaceIndex>();
  for (const member of store.members) {
    for (const group of store.isCurrent(member) ? groupsOf(member, store) : []) {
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

function layersOf(store: Store, namespace: string): NamespaceIndex[] {
  return [store, store.context].flatMap((layer) => (layer && indexesOf(layer).get(namespace)) ?? []);
}

/** Some pods in the namespace of `from` that the selector matches, other than its own. */
export function findPods(from: Member, selector: Selector, among: "all" | "claimed", store: Store): Pods | undefined {
  for (const layer of layersOf(store, from.namespace)) {
    const pods = layer[among].find(selector, ({ member }) => member !== from && store.isCurrent(member));
    if (pods) return pods;
  }
}

/** A selector that differs from this one by a likely typo in one value, and that selects something. */
export function mendedLabel(from: Member, labels: Labels, store: Store): string | undefined {
  for (const { all, suggestions } of layersOf(store, from.namespace)) {
    for (const key in labels) {
      const value = ensure(suggestions, key, () => new Suggestions(all.valuesOf(key))).nearestTo(String(labels[key]));
      if (value === undefined || value === ownValue(labels, key)) continue;
      if (findPods(from, { matchLabels: { ...labels, [key]: value } }, "all", store)) return `${key}=${value}`;
    }
  }
}

// No manifest shows the pods that an operator makes for a custom resource. By custom they carry a label that has the
// resource's name for its value, and its kind or its group in its key: `alertmanager=main`, `cnpg.io/cluster=orders`.

const customResources = /*#__PURE__*/ perStore((store) => {
  const byName = new Map<string, Member[]>();
  for (const member of store.members) {
    const { apiVersion, kind, namespace, name } = member;
    if (!packageOf({ apiVersion, kind })) addTo(byName, `${namespace}/${name}`, member);
  }
  return byName;
});

function isKeyOf({ kind, groupKind }: Member, key: string): boolean {
  const [prefix, name] = key.split("/");
  return key.toLowerCase().includes(kind.toLowerCase()) || (name !== undefined && groupKind.endsWith(`.${prefix}`));
}

export function isForOperatorsPods({ namespace }: Member, labels: Labels, store: Store): boolean {
  return Object.entries(labels).some(([key, value]) =>
    [store, store.context].some((layer) => {
      const named = layer && customResources(layer).get(`${namespace}/${value}`);
      return named?.some((resource) => isKeyOf(resource, key));
    }),
  );
}
