// Holds pods to the levels that their Namespace names, and warns of the workloads and the stored pods that break them.
import { type Fields, parseMinorVersion } from "@kubekinds/runtime/internal";
import { podTemplatesOf } from "../../pod-templates.js";
import { ensure } from "../../store/identity.js";
import { type Member, readObject } from "../../store/member.js";
import type { Listers } from "../listers.js";
import type { Pod } from "../pods.js";
import { type AdmissionPlugin, type AdmissionRequest, denials, type Fault, type Objection } from "../request.js";
import { allContainersOf } from "./control.js";
import { LEVELS, type Standard, standardOf, violationsOf } from "./standard.js";

/** By member. Null for a Namespace with no label of Pod Security. */
const labelled = /*#__PURE__*/ new WeakMap<Member, { member: Member; object: Fields } | null>();

/** Undefined if the namespace asks nothing of its pods. */
export function standardsOf(name: string, { store }: Listers): { enforce: Standard; warn: Standard } | undefined {
  // A Namespace counts even with a fault of its own, so that mending the fault brings no surprise.
  const member = store.find({ groupKind: "Namespace", namespace: "", name });
  const read = (member: Member) => (member.digest.configures ? { member, object: readObject(member) } : null);
  const namespace = (member && ensure(labelled, member, () => read(member))) ?? undefined;
  if (!namespace && !store.options.podSecurity) return undefined;
  const [enforce, warn] = [standardOf("enforce", namespace, store.options.podSecurity), standardOf("warn", namespace)];
  return enforce.level === "privileged" && warn.level === "privileged" ? undefined : { enforce, warn };
}

function violations(pod: Pod, standard: Standard, { release, store }: Listers): Fault[] {
  // A release after the newest may allow more, and the standard's table knows of that.
  return violationsOf(pod, standard, Math.max(release, parseMinorVersion(store.options.kubernetesVersion) || 0));
}

function imagesOf(pod: Pod): string {
  return allContainersOf(pod)
    .map(([{ image }]) => image)
    .join(" ");
}

function admitPod(request: AdmissionRequest, listers: Listers): Objection[] | undefined {
  const standards = standardsOf(request.namespace, listers);
  if (!standards) return undefined;
  const [pod, old] = [request.object as Pod, request.oldObject as Pod | undefined];
  // A pod is looked at again only if an image changes (isSignificantPodUpdate).
  if (old && imagesOf(pod) === imagesOf(old)) return undefined;
  const refusals = violations(pod, standards.enforce, listers);
  if (listers.live && refusals.length > 0) return denials(refusals);
  const refused = new Set(refusals.map(({ path }) => path.join()));
  const warnings = violations(pod, standards.warn, listers).filter(({ path }) => !refused.has(path.join()));
  return [...denials(refusals), ...denials(warnings, undefined, "warning")];
}

/** With no level to warn at, the server warns at the one that the Namespace enforces. */
function warnOfWorkload({ groupKind, namespace, object }: AdmissionRequest, listers: Listers): Objection[] | undefined {
  const [template] = podTemplatesOf(groupKind, object as Fields);
  const standards = template && standardsOf(namespace, listers);
  if (!template || !standards) return undefined;
  const { enforce, warn } = standards;
  const faults = violations(template.value, warn.origin || !enforce.origin ? warn : enforce, listers);
  const rebased = faults.map((fault) => ({ ...fault, path: [...template.path, ...fault.path] }));
  return denials(rebased, undefined, "warning");
}

function warnOfStoredPods({ name, object, oldObject }: AdmissionRequest, listers: Listers): Objection[] | undefined {
  const member = listers.find("Namespace", "", name) as Member;
  const [now, old] = [object, oldObject].map((each) => standardOf("enforce", { member, object: each as Fields })) as [
    Standard,
    Standard,
  ];
  const isStricter = LEVELS.indexOf(now.level) > LEVELS.indexOf(old.level);
  if (now.level === "privileged" || (now.version === old.version && !isStricter)) return undefined;
  const pods = listers.store.list("Pod", name).filter((pod) => violations(readObject(pod), now, listers).length > 0);
  const [first] = pods;
  const others = pods.length > 1 ? ` and ${pods.length - 1} more` : "";
  const message = `the Pod Security level "${now.level}" would refuse pods that it holds: ${first?.name}${others}`;
  return first && denials([{ path: [], message }], undefined, "warning");
}

export const podSecurity: AdmissionPlugin = {
  judgesTemplates: true,
  validate(request, listers) {
    const { operation, subresource, definition } = request.attributes;
    if (operation === "DELETE") return undefined;
    if (request.groupKind === "Pod") return subresource ? undefined : admitPod(request, listers);
    // A set says more of a workload: that its controller will have every pod refused.
    if (!listers.live || subresource) return undefined;
    if (request.is("Namespace", "UPDATE")) return warnOfStoredPods(request, listers);
    // The server knows the templates of its own kinds only, and their groups have no dot.
    return definition.apiVersion.includes(".") ? undefined : warnOfWorkload(request, listers);
  },
};
