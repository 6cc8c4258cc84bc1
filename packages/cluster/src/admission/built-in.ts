// Gives the pods and claims of an object to the built-in plugins. The server refuses a Pod or a claim itself. It stores
// a workload, whose controller then has every pod refused.

import type { Issue } from "@kubekinds/runtime";
import { type Fields, isObject, type PathSegment, parseMinorVersion, valueAt } from "@kubekinds/runtime/internal";
import { aboutBorrowedField, borrowedTemplateOf } from "../controllers/rollout.js";
import { mapAt, objectsAt } from "../field-patterns.js";
import type { Finding } from "../finding.js";
import { POD_TEMPLATES, podTemplatesOf, ROLLOUT, STATEFUL_SET } from "../pod-templates.js";
import { claimTemplateNames } from "../references/volume-uses.js";
import { ensure } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import type { Store } from "../store/store.js";
import {
  admitChangedPod,
  admitNewPod,
  admitPodSecurity,
  type NamespaceRules,
  type PodVerdict,
  rulesOfNamespace,
  type Server,
  underRule,
} from "./admit-pod.js";
import { claimOutOfBounds } from "./limit-bounds.js";
import { fillDefaults } from "./limit-defaults.js";
import type { AdmissionPlugin, Listers, Objection, Pod } from "./request.js";

interface BuiltInContext extends Server {
  store: Store;
  withDefaults(object: unknown): Fields;
}

const CLAIM = "PersistentVolumeClaim";

function denials(
  objections: Objection[],
  base: PathSegment[],
  severity: Issue["severity"],
  source: Issue["source"],
): Finding[] {
  return objections.map((objection) => ({
    ...objection,
    path: [...base, ...objection.path],
    code: "denied",
    severity,
    source,
  }));
}

function findingsFrom({ refusals, warnings }: PodVerdict, base: PathSegment[], source: Issue["source"]): Finding[] {
  return [...denials(refusals, base, "error", source), ...denials(warnings, base, "warning", "apiserver")];
}

/** The pod that a controller makes of a template. `claims` name the volumes that a StatefulSet makes its own. */
function podFrom(template: Fields, claims: ReadonlySet<unknown>, context: BuiltInContext): Pod {
  const metadata = { name: "pod", annotations: mapAt(template, "metadata", "annotations") };
  const pod = context.withDefaults({ apiVersion: "v1", kind: "Pod", metadata, spec: template.spec }) as Pod;
  for (const [index, { name }] of pod.spec?.volumes?.entries() ?? []) {
    if (name && claims.has(name))
      pod.spec?.volumes?.splice(index, 1, { name, persistentVolumeClaim: { claimName: name } });
  }
  return pod;
}

function admitTemplates(member: Member, object: Fields, rules: NamespaceRules, context: BuiltInContext): Finding[] {
  const claims = claimTemplateNames(member, object);
  return podTemplatesOf(member.groupKind, object).flatMap(({ value, path }) => {
    const pod = podFrom(value, claims, context);
    if (member.groupKind !== "PodTemplate") return findingsFrom(admitNewPod(pod, rules, context), path, "controller");
    // Nothing makes pods of a PodTemplate by itself, so the server only warns.
    const { refusals, warnings } = admitPodSecurity(pod, rules, context);
    return denials([...refusals, ...warnings], path, "warning", "apiserver");
  });
}

function admitBorrowedTemplate(
  member: Member,
  rollout: Fields,
  rules: NamespaceRules,
  context: BuiltInContext,
): Finding[] {
  const borrowed = borrowedTemplateOf(member, rollout, context.store);
  // A workload of the set gets the same refusals where it stands.
  if (!borrowed || (borrowed.member.standing !== "given" && borrowed.member.groupKind !== "PodTemplate")) return [];
  const verdict = admitNewPod(podFrom(borrowed.template, new Set(), context), rules, context);
  return findingsFrom(verdict, borrowed.path, "controller").map((finding) => aboutBorrowedField(finding, borrowed));
}

function admitClaims(member: Member, object: Fields, { limitRanges }: NamespaceRules): Finding[] {
  if (limitRanges.length === 0) return [];
  const pods = POD_TEMPLATES.get(member.groupKind);
  const patterns =
    member.groupKind === CLAIM ? [""] : [`${pods && `${pods}.`}spec.volumes.*.ephemeral.volumeClaimTemplate`];
  if (member.groupKind === STATEFUL_SET) patterns.push("spec.volumeClaimTemplates.*");
  return patterns
    .flatMap((pattern) => objectsAt(object, pattern))
    .flatMap(({ value, path }) => {
      const objections = claimOutOfBounds(mapAt(value, "spec", "resources", "requests"), limitRanges.flat());
      return denials(
        underRule("limitRange", objections),
        path,
        "error",
        member.groupKind === CLAIM ? "apiserver" : "controller",
      );
    });
}

function admitPodsOf(member: Member, object: Fields, rules: NamespaceRules, context: BuiltInContext): Finding[] {
  if (member.groupKind === ROLLOUT && valueAt(object, ["spec", "workloadRef"])) {
    return admitBorrowedTemplate(member, object, rules, context);
  }
  if (member.groupKind !== "Pod") return admitTemplates(member, object, rules, context);
  const pod = context.withDefaults(object) as Pod;
  const previous = member.previous?.read();
  const verdict = isObject(previous)
    ? admitChangedPod(pod, context.withDefaults(previous) as Pod, rules, context)
    : admitNewPod(pod, rules, context);
  return findingsFrom(verdict, [], "apiserver");
}

/** LimitRanger, PodSecurity and ResourceQuota. They also judge an object with faults of its own, to spare a second round. */
export function admitPods(listers: Listers): AdmissionPlugin {
  const { store, withDefaults } = listers;
  const { kubernetesVersion, featureGates } = store.options;
  const namespaces = new Map<string, NamespaceRules>();
  const rulesOf = (namespace: string): NamespaceRules =>
    ensure(namespaces, namespace, () => rulesOfNamespace(namespace, listers));
  // A release after the newest may allow more, and the standard's table knows of that.
  const release = Math.max(listers.release, parseMinorVersion(kubernetesVersion) || 0);
  const context = { store, release, options: { kubernetesVersion, featureGates }, withDefaults };
  return {
    mutate({ groupKind, namespace, previous }, object) {
      if (groupKind === "Pod" && !previous) fillDefaults(object, rulesOf(namespace).limitRanges);
    },
    validate({ member }) {
      if (!POD_TEMPLATES.has(member.groupKind) && member.groupKind !== CLAIM) return [];
      const rules = rulesOf(member.namespace);
      if (rules.isOpen) return [];
      const object = readObject(member);
      const claims = member.groupKind === "PodTemplate" ? [] : admitClaims(member, object, rules);
      return [...admitPodsOf(member, object, rules, context), ...claims];
    },
  };
}
