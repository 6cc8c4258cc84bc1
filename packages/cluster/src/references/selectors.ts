// Selectors that match no pods, or the pods of another workload.
import { isEmptySelector } from "@kubekinds/apimachinery/internal";
import { didYouMean, type Fields, nearest, show, valueAt } from "@kubekinds/runtime/internal";
import { ROLLOUT_HASH_LABEL } from "../controllers/rollout-services.js";
import { mapAt, objectsAt, textAt } from "../field-patterns.js";
import { type Finding, warning } from "../finding.js";
import { describeMember } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import type { Store } from "../store/store.js";
import type { Selector } from "./label-index.js";
import { portLabel } from "./pod-groups.js";
import { findPods, isForOperatorsPods, mendedLabel, type Pods } from "./pod-index.js";
import { SYSTEM_NAMESPACE } from "./products.js";

/** By kind, the field of `spec` that picks the pods which the object serves or guards. */
const POD_SELECTORS: ReadonlyMap<string, string> = /*#__PURE__*/ new Map([
  ["Service", "selector"],
  ["PodDisruptionBudget.policy", "selector"],
  ["NetworkPolicy.networking.k8s.io", "podSelector"],
]);

/** Their selector is a map of labels, and not a LabelSelector. */
const MAP_SELECTORS = ["Service", "ReplicationController", "DeploymentConfig.apps.openshift.io"];

/** Controllers add these to the pods that they make, so no template shows them. */
const ADDED_LABELS: ReadonlySet<string> = /*#__PURE__*/ new Set([
  "pod-template-hash",
  "pod-template-generation",
  "controller-revision-hash",
  "statefulset.kubernetes.io/pod-name",
  "apps.kubernetes.io/pod-index",
  "job-name",
  "batch.kubernetes.io/job-name",
  "batch.kubernetes.io/job-completion-index",
  "deploymentconfig",
  ROLLOUT_HASH_LABEL,
]);

function selectorOf({ groupKind }: Member, object: Fields, field: string): Selector {
  if (MAP_SELECTORS.includes(groupKind)) return { matchLabels: mapAt(object, "spec", field) };
  const expressions = objectsAt(valueAt(object, ["spec", field]), "matchExpressions.*");
  return {
    matchLabels: mapAt(object, "spec", field, "matchLabels"),
    matchExpressions: expressions.map(({ value }) => value),
  };
}

function withoutAddedLabels({ matchLabels, matchExpressions }: Selector): Selector {
  return {
    matchLabels: Object.fromEntries(Object.entries(matchLabels ?? {}).filter(([key]) => !ADDED_LABELS.has(key))),
    matchExpressions: matchExpressions?.filter(({ key }) => !ADDED_LABELS.has(key ?? "")) ?? [],
  };
}

function findMissingTargetPorts(
  member: Member,
  service: Fields,
  selector: Selector,
  pods: Pods,
  store: Store,
): Finding[] {
  return objectsAt(service, "spec.ports.*").flatMap(({ value: port, path }) => {
    const name = textAt(port, "targetPort");
    const protocol = textAt(port, "protocol") ?? "TCP";
    if (!name) return [];
    const withPort = { matchLabels: { ...selector.matchLabels, [portLabel(name, protocol)]: "" } };
    if (findPods(member, withPort, "all", store)) return [];
    const names = Object.keys(pods.labels).flatMap((key) => (key.endsWith(` ${protocol}`) ? key.split(" ", 1) : []));
    const message = `no ${protocol} port is named ${show(name)} in ${describeMember(pods.member)} or other selected pods`;
    const related = { member: pods.member, path: ["metadata", "name"] };
    return warning("not-found", [...path, "targetPort"], message + didYouMean(nearest(name, names)), related);
  });
}

function findIdleSelector(member: Member, field: string, store: Store): Finding[] {
  const object = readObject(member);
  const written = selectorOf(member, object, field);
  // An empty selector is meant for whatever comes: every pod, or for a Service, endpoints that are kept by hand.
  if (isEmptySelector(written) || textAt(object, "spec", "type") === "ExternalName") return [];
  const selector = withoutAddedLabels(written);
  const pods = findPods(member, selector, "all", store);
  if (pods) return member.groupKind === "Service" ? findMissingTargetPorts(member, object, selector, pods, store) : [];
  if (isForOperatorsPods(member, selector.matchLabels ?? {}, store)) return [];
  const suggestion = didYouMean(mendedLabel(member, selector.matchLabels ?? {}, store));
  if (!suggestion && member.namespace === SYSTEM_NAMESPACE) return [];
  const message = `selects no pods of the set or its context in the namespace ${member.namespace}${suggestion}`;
  return [warning("not-found", ["spec", field], message)];
}

function findRivalWorkload(member: Member, store: Store): Finding[] {
  if (!member.digest.podGroups?.[0]?.isClaimed || !store.isCurrent(member)) return [];
  const selector = selectorOf(member, readObject(member), "selector");
  const rival = isEmptySelector(selector) ? undefined : findPods(member, selector, "claimed", store)?.member;
  if (!rival) return [];
  const related = { member: rival, path: ["spec", "template", "metadata", "labels"] };
  return [warning("duplicate", ["spec", "selector"], `also selects the pods of ${describeMember(rival)}`, related)];
}

export function findSelectorFaults(member: Member, store: Store): Finding[] {
  if (!store.options.references) return [];
  const field = POD_SELECTORS.get(member.groupKind);
  return field ? findIdleSelector(member, field, store) : findRivalWorkload(member, store);
}
