// A StatefulSet's controller changes the template before it makes a pod, and the server checks the result.

import { dnsLabel } from "@kubekinds/apimachinery/internal";
import {
  longRunningTemplate,
  selectorMatchesTemplate,
  validatePersistentVolumeClaimSpec,
  validatePodTemplateSpec,
  validateVolume,
} from "@kubekinds/core-v1/internal";
import type { Issue } from "@kubekinds/runtime";
import type { Report } from "@kubekinds/runtime/internal";
import {
  type Fields,
  type PathSegment,
  type RuleContext,
  setOwn,
  type Wire,
  withdraw,
} from "@kubekinds/runtime/internal";
import type { IStatefulSetSpec, IStatefulSetUpdateStrategy } from "../../generated/types.js";

type Spec = Wire<IStatefulSetSpec>;
type Template = NonNullable<Spec["template"]>;

export function checkStatefulSetUpdateStrategy(strategy: Wire<IStatefulSetUpdateStrategy>, context: RuleContext): void {
  if (strategy.type === "OnDelete" && strategy.rollingUpdate)
    context.forbidden("rollingUpdate", 'when type is "OnDelete"');
}

/** Of a claim's metadata, the server reads only the name. */
function excuseOwners(context: RuleContext): void {
  withdraw(context, ([field, , , part]) => field === "volumeClaimTemplates" && part === "ownerReferences");
}

/** Returns the names of the claims, each of which becomes a volume. */
function verifyClaims({ volumeClaimTemplates }: Spec, context: RuleContext): Set<unknown> {
  const names = new Set<unknown>();
  volumeClaimTemplates?.forEach(({ metadata, spec }, index) => {
    const name = metadata?.name;
    const path = ["volumeClaimTemplates", index, "metadata", "name"];
    if (name) {
      dnsLabel(name, context, path);
      names.add(name);
    } else context.required(path, "to name the pod's volume");
    if (spec)
      (context as Report).within(["volumeClaimTemplates", index, "spec"], spec, validatePersistentVolumeClaimSpec);
    if (metadata?.ownerReferences) excuseOwners(context);
  });
  return names;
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
  (context as Report).within(
    "template",
    { metadata: template.metadata, spec: template.spec && spec },
    validatePodTemplateSpec,
  );
  // The server still warns of a volume that it replaces.
  for (let index = 0; index < own.length; index++) {
    if (volumes[index] !== own[index])
      (context as Report).within(["template", "spec", "volumes", index], own[index], validateVolume);
  }
  if ((context as Report).issues.length === 0) return;
  withdraw(context, ([field, , list, index], { severity }) => {
    if (field !== "template" || list !== "volumes") return false;
    const volume = own[index as number];
    return !volume || (severity === "error" && claims.has(volume.name));
  });
}

/** The release from which the server checks a part of the spec. */
function checkedSince([field, part, below]: PathSegment[], { code }: Issue): number {
  if (code === "unavailable") return 0;
  if (field === "serviceName") return 33;
  const isInPod = field === "template" && part === "spec";
  if (isInPod && (below === "restartPolicy" || below === "activeDeadlineSeconds")) return 0;
  return isInPod || field === "volumeClaimTemplates" ? 34 : 0;
}

/** An older server stores the StatefulSet, and then refuses its pods or claims. */
function softenUnchecked(context: RuleContext): void {
  const softened: Issue[] = [];
  withdraw(
    context,
    (path, issue) =>
      issue.severity === "error" &&
      context.release < checkedSince(path, issue) &&
      softened.push({ ...issue, severity: "warning", source: "controller" }),
  );
  for (const issue of softened) (context as Report).issues.push(issue);
}

export function checkStatefulSetSpec(spec: Spec, context: RuleContext): void {
  const { template, serviceName, revisionHistoryLimit } = spec;
  const claims = verifyClaims(spec, context);
  if (serviceName) dnsLabel(serviceName, context, "serviceName");
  if (template) {
    verifyTemplate(template, context, claims);
    context.within("template", template, longRunningTemplate);
  }
  selectorMatchesTemplate(spec, context);
  if (revisionHistoryLimit && revisionHistoryLimit < 0)
    context.warn("range", "revisionHistoryLimit", `found ${revisionHistoryLimit}, so every old revision is kept`);
  if (context.release < 34) softenUnchecked(context);
}
