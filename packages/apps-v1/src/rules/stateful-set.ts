// A StatefulSet's controller changes the template before it makes a pod, and the server checks the result.

import { dnsLabel, intOrPercentUpTo100, isZeroOrZeroPercent } from "@kubekinds/apimachinery/internal";
import {
  HASH_SUFFIX_LENGTH,
  leaveRoomInName,
  longRunningTemplate,
  selectorMatchesTemplate,
  validatePersistentVolumeClaimSpec,
  validatePodTemplateSpec,
  validateVolume,
} from "@kubekinds/core-v1/internal";
import {
  type Exemption,
  eachIn,
  type Fields,
  type RuleContext,
  setOwn,
  validateAt,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IStatefulSet, IStatefulSetSpec, IStatefulSetUpdateStrategy } from "../../generated/types.js";

type Spec = Wire<IStatefulSetSpec>;
type Claim = NonNullable<Spec["volumeClaimTemplates"]>[number];
type Template = NonNullable<Spec["template"]>;

export function checkStatefulSetUpdateStrategy(strategy: Wire<IStatefulSetUpdateStrategy>, context: RuleContext): void {
  if (strategy.type === "OnDelete" && strategy.rollingUpdate)
    context.forbidden("rollingUpdate", 'when type is "OnDelete"');
}

export function maxUnavailablePods(amount: number | string, context: RuleContext): void {
  intOrPercentUpTo100(amount, context);
  if (isZeroOrZeroPercent(amount)) context.invalid("", amount, "be more than 0", "range");
}

/** Each claim becomes a volume of its name. */
function claimNames({ volumeClaimTemplates }: Spec): Set<unknown> {
  const names = new Set<unknown>();
  for (const { metadata } of volumeClaimTemplates ?? []) if (metadata?.name) names.add(metadata.name);
  return names;
}

function verifyClaim({ metadata, spec }: Claim, context: RuleContext): void {
  if (metadata?.name) dnsLabel(metadata.name, context, "metadata.name");
  else context.required("metadata.name", "to name the pod's volume");
  if (spec) validateAt(context, "spec", spec, validatePersistentVolumeClaimSpec);
}

function claimVolume(name: unknown): object {
  return { name, persistentVolumeClaim: { claimName: name } };
}

/** The controller sets hostname and subdomain, and a claim takes the place of any volume with its name. */
function verifyTemplate(template: Template, context: RuleContext, claims: Set<unknown>): void {
  const own = template.spec?.volumes ?? [];
  // The user's volumes keep their indexes, and the claims come after them.
  const volumes = own.map((volume) => (claims.has(volume.name) ? claimVolume(volume.name) : volume));
  for (const name of claims) volumes.push(claimVolume(name));
  const spec: Fields = { volumes };
  for (const key in template.spec) {
    if (key !== "volumes" && key !== "hostname" && key !== "subdomain")
      setOwn(spec, key, (template.spec as Fields)[key]);
  }
  validateAt(
    context,
    "template",
    { metadata: template.metadata, spec: template.spec && spec },
    validatePodTemplateSpec,
  );
  // The server still warns of a volume that it replaces.
  for (let index = 0; index < own.length; index++) {
    if (volumes[index] !== own[index])
      validateAt(context, ["template", "spec", "volumes", index], own[index], validateVolume);
  }
}

export function checkStatefulSetSpec(spec: Spec, context: RuleContext): void {
  const { template, serviceName, revisionHistoryLimit } = spec;
  eachIn(context, "volumeClaimTemplates", spec.volumeClaimTemplates, verifyClaim);
  if (serviceName) dnsLabel(serviceName, context, "serviceName");
  if (template) {
    verifyTemplate(template, context, claimNames(spec));
    context.within("template", template, longRunningTemplate);
  }
  selectorMatchesTemplate(spec, context);
  if (revisionHistoryLimit && revisionHistoryLimit < 0)
    context.warn(
      "range",
      "revisionHistoryLimit",
      `${context.found(revisionHistoryLimit)}, so every old revision is kept`,
    );
}

export function exemptStatefulSetSpec(spec: Spec, { release }: RuleContext): Exemption[] {
  const claims = claimNames(spec);
  const volumeNames = [...(spec.template?.spec?.volumes ?? []).map(({ name }) => name), ...claims];
  const exemptions: Exemption[] = [];
  // A fault in a claim's volume is reported at the claim, and the volume that it replaces is never checked.
  for (const [index, name] of volumeNames.entries())
    if (claims.has(name)) exemptions.push({ path: ["template", "spec", "volumes", index] });
  // Of a claim's metadata, the server reads only the name.
  for (const index of spec.volumeClaimTemplates?.keys() ?? [])
    exemptions.push({ path: ["volumeClaimTemplates", index, "metadata", "ownerReferences"] });
  // `ValidateStatefulSetSpec` of older releases skips these, and the pods or claims are refused later.
  if (release < 33) exemptions.push({ path: "serviceName", isDeferred: true });
  if (release < 34) {
    exemptions.push(
      { path: "template.spec", except: ["restartPolicy", "activeDeadlineSeconds"], isDeferred: true },
      { path: "volumeClaimTemplates", isDeferred: true },
    );
  }
  return exemptions;
}

/** The controller labels each pod with the name of its revision, and a label's value has at most 63 characters. */
export function checkStatefulSet(statefulSet: Wire<IStatefulSet>, context: RuleContext): void {
  // A longer name is refused by the server.
  if ((statefulSet.metadata?.name?.length ?? 0) <= 63)
    leaveRoomInName(statefulSet, context, 63 - HASH_SUFFIX_LENGTH, "a hash in the label controller-revision-hash");
}
