// The server stores a workload whose pods or claims it would refuse, and its controller then never gets anywhere. So a
// set sends those through admission too.

import { type Fields, type PathSegment, valueAt } from "@kubekinds/runtime/internal";
import { aboutBorrowedField, borrowedTemplateOf } from "../controllers/rollout.js";
import { mapAt, objectsAt } from "../field-patterns.js";
import type { Finding } from "../finding.js";
import { POD_TEMPLATES, podTemplatesOf, ROLLOUT, STATEFUL_SET } from "../pod-templates.js";
import { claimTemplateNames } from "../references/volume-uses.js";
import type { Member } from "../store/member.js";
import { defaulted } from "../strategies.js";
import { inNamespace, type Listers } from "./listers.js";
import { standardsOf } from "./pod-security/plugin.js";
import { CLAIM, type Pod } from "./pods.js";

/** The findings on a new object in the workload's namespace. */
type Admit = (object: Fields) => Finding[];

function made(kind: string, template: Fields, member: Member, { kinds, store }: Listers): Fields {
  const [labels, annotations] = ["labels", "annotations"].map((field) => mapAt(template, "metadata", field));
  const object = {
    apiVersion: "v1",
    kind,
    metadata: { generateName: "made-", labels, annotations },
    spec: template.spec,
  };
  const { kubernetesVersion, featureGates } = store.options;
  return inNamespace(defaulted(object, kinds, { kubernetesVersion, featureGates }), member);
}

/** `claims` name the volumes that a StatefulSet makes its own. */
function withClaims(pod: Fields, claims: ReadonlySet<unknown>): Fields {
  const volumes = (pod as Pod).spec?.volumes ?? [];
  for (const [index, { name }] of volumes.entries())
    if (name && claims.has(name)) volumes[index] = { name, persistentVolumeClaim: { claimName: name } };
  return pod;
}

function ofController(findings: Finding[], base: PathSegment[]): Finding[] {
  return findings.map((finding) => ({
    ...finding,
    path: [...base, ...finding.path],
    source: finding.severity === "error" ? "controller" : "apiserver",
  }));
}

function admitPods(member: Member, object: Fields, listers: Listers, admit: Admit): Finding[] {
  if (member.groupKind === ROLLOUT && valueAt(object, ["spec", "workloadRef"])) {
    const borrowed = borrowedTemplateOf(member, object, listers.store);
    // A workload of the set gets the same refusals where it stands.
    if (!borrowed || (borrowed.member.standing !== "given" && borrowed.member.groupKind !== "PodTemplate")) return [];
    const findings = admit(made("Pod", borrowed.template, member, listers));
    return ofController(findings, borrowed.path).map((finding) => aboutBorrowedField(finding, borrowed));
  }
  const claims = claimTemplateNames(member, object);
  return podTemplatesOf(member.groupKind, object).flatMap(({ value, path }) => {
    const findings = admit(withClaims(made("Pod", value, member, listers), claims));
    if (member.groupKind !== "PodTemplate") return ofController(findings, path);
    // Nothing makes pods of a PodTemplate by itself, so the server only warns.
    const ofSecurity = findings.filter(({ rule }) => rule === "podSecurity");
    return ofController(
      ofSecurity.map((finding) => ({ ...finding, severity: "warning" })),
      path,
    );
  });
}

function admitClaims(member: Member, object: Fields, listers: Listers, admit: Admit): Finding[] {
  const pods = POD_TEMPLATES.get(member.groupKind);
  const patterns = [`${pods && `${pods}.`}spec.volumes.*.ephemeral.volumeClaimTemplate`];
  if (member.groupKind === STATEFUL_SET) patterns.push("spec.volumeClaimTemplates.*");
  return patterns
    .flatMap((pattern) => objectsAt(object, pattern))
    .flatMap(({ value, path }) => ofController(admit(made(CLAIM, value, member, listers)), path));
}

/** A workload with faults of its own is judged too, to spare a second round. */
export function admitTemplates(member: Member, read: () => Fields, listers: Listers, admit: Admit): Finding[] {
  const { groupKind, namespace } = member;
  if (!POD_TEMPLATES.has(groupKind)) return [];
  const [hasLimits, hasQuotas] = ["LimitRange", "ResourceQuota"].map(
    (kind) => listers.list(kind, namespace).length > 0,
  );
  if (!hasLimits && !hasQuotas && !standardsOf(namespace, listers)) return [];
  const object = read();
  return [
    ...(groupKind === "Pod" ? [] : admitPods(member, object, listers, admit)),
    ...(hasLimits && groupKind !== "PodTemplate" ? admitClaims(member, object, listers, admit) : []),
  ];
}
