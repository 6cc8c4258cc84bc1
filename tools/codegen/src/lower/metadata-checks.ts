// Where the server's kinds differ in how their metadata is checked, apart from the format of the name. Patterns match
// "group/Kind". A kind that none matches, such as one of an aggregated API, gets the most lenient check.
import type { KindInfo } from "../model/schema.js";

const WANTS_QUALIFIED_FINALIZERS =
  /^(\/(?!Event$|Binding$)|(apps|autoscaling|batch|apps\.openshift\.io)\/|(certificates|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io\/)/;

/** For the others, a create starts the generation at 1, whatever it was. */
const KEEPS_GENERATION = [
  /^\/(?!Pod$|PodTemplate$|ReplicationController$|Binding$)/,
  /^(apps\/ControllerRevision$|autoscaling\/)/,
  /^(apiregistration|certificates|coordination|events|internal\.apiserver|node|rbac\.authorization|storage|storagemigration)\.k8s\.io\//,
  /^(networking\.k8s\.io\/(IPAddress|ServiceCIDR)|resource\.k8s\.io\/ResourceClaim(Template)?)$/,
];

function groupAndKind({ apiVersion, kind }: KindInfo): string {
  return `${apiVersion.includes("/") ? apiVersion.split("/")[0] : ""}/${kind}`;
}

/** The name of apimachinery's rule for one finalizer. */
export function finalizerRuleOf(kind: KindInfo, isCustom: boolean): string {
  if (isCustom) return "customFinalizer";
  return WANTS_QUALIFIED_FINALIZERS.test(groupAndKind(kind)) ? "qualifiedFinalizer" : "qualifiedName";
}

export function keepsGeneration(kind: KindInfo, isCustom: boolean): boolean {
  return !isCustom && KEEPS_GENERATION.some((pattern) => pattern.test(groupAndKind(kind)));
}
