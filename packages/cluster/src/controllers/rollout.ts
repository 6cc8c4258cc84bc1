import { type Fields, formatField, valueAt } from "@kubekinds/runtime/internal";
import { mapAt, textAt } from "../field-patterns.js";
import { controllerError, type Finding, type Place } from "../finding.js";
import { podTemplatesOf, ROLLOUT } from "../pod-templates.js";
import { describeMember, groupKindOf } from "../store/identity.js";
import { type Member, readNamedObject, readObject } from "../store/member.js";
import type { Store } from "../store/store.js";
import { findAnalysisFaults } from "./rollout-analyses.js";
import { findIngressFaults, findServiceFaults } from "./rollout-services.js";

/** The pod template that a Rollout takes from another object, and where it stands there. */
export interface BorrowedTemplate extends Place {
  template: Fields;
  selector: unknown;
}

export function borrowedTemplateOf({ namespace }: Member, rollout: Fields, store: Store): BorrowedTemplate | undefined {
  const [apiVersion, kind, name] = ["apiVersion", "kind", "name"].map((key) =>
    textAt(rollout, "spec", "workloadRef", key),
  );
  const member =
    apiVersion && kind && name && store.find({ groupKind: groupKindOf(apiVersion, kind), namespace, name });
  if (!member || member.standing === "undecodable") return undefined;
  const workload = readNamedObject(member);
  const [match] = podTemplatesOf(member.groupKind, workload);
  return (
    match && { member, path: match.path, template: match.value, selector: valueAt(workload, ["spec", "selector"]) }
  );
}

/** Turns a finding at a field of the borrowed template into one of the Rollout. */
export function aboutBorrowedField(finding: Finding, { member }: BorrowedTemplate): Finding {
  const message = `takes its pods from ${describeMember(member)}, at ${formatField(finding.path)}: ${finding.message}`;
  return { ...finding, path: ["spec", "workloadRef"], message, related: { member, path: finding.path } };
}

/** The controller copies the template into the Rollout, and judges that as it judges any other. */
function findTemplateFaults(member: Member, rollout: Fields, borrowed: BorrowedTemplate, store: Store): Finding[] {
  // A template with faults of its own has been reported where it stands.
  if (borrowed.member.standing === "refused") return [];
  const { workloadRef, ...spec } = rollout.spec as Fields;
  const resolved = {
    ...rollout,
    spec: { ...spec, selector: spec.selector ?? borrowed.selector, template: borrowed.template },
  };
  const { kubernetesVersion, featureGates } = store.options;
  return (member.definition?.check(resolved, { kubernetesVersion, featureGates, unknownFields: "ignore" }) ?? [])
    .filter(({ path, severity, source }) => path[1] === "template" && severity === "error" && source === "controller")
    .map(({ code, path, message }) =>
      aboutBorrowedField(controllerError(code, [...borrowed.path, ...path.slice(2)], message), borrowed),
    );
}

/** What Argo's controller refuses in the objects that a Rollout names, where those are at hand. */
export function findRolloutFaults(member: Member, store: Store): Finding[] {
  if (member.groupKind !== ROLLOUT) return [];
  const rollout = readObject(member);
  const borrowed = borrowedTemplateOf(member, rollout, store);
  const template = valueAt(rollout, ["spec", "workloadRef"])
    ? borrowed?.template
    : valueAt(rollout, ["spec", "template"]);
  return [
    ...(borrowed ? findTemplateFaults(member, rollout, borrowed, store) : []),
    ...findServiceFaults(member, rollout, template ? mapAt(template, "metadata", "labels") : undefined, store),
    ...findIngressFaults(member, rollout, store),
    ...findAnalysisFaults(member, rollout, store),
  ];
}
