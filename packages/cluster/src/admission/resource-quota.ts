// A live cluster goes by a quota's status, and adds to it what it admits. Only the quota controller fills that status in
// or takes from it. A set knows nothing of what else runs, so it refuses only a pod that an unused quota would refuse.
import type { IResourceQuota } from "@kubekinds/core-v1";
import { applyRepairs, type Fields, type Repair, type Wire } from "@kubekinds/runtime/internal";
import { describeMember } from "../store/identity.js";
import type { Member } from "../store/member.js";
import { amountsOf, showAmount } from "./amounts.js";
import type { Listers } from "./listers.js";
import { CLAIM, containersOf, type Pod } from "./pods.js";
import { isInScope } from "./quota-scopes.js";
import { countedBy, usageOf } from "./quota-usage.js";
import { type AdmissionPlugin, type AdmissionRequest, denials, type Fault } from "./request.js";

/** What a quota makes of a request: its faults, and the changes to its own status. */
interface Assessment {
  faults: Fault[];
  charges: Repair[];
}

function isCounted(request: AdmissionRequest, { live }: Listers): boolean {
  const { groupKind, attributes } = request;
  if (!live) return request.is("Pod", "CREATE");
  if (attributes.operation !== "UPDATE")
    return request.is(groupKind, "CREATE") && !/^Event(?:\.events\.k8s\.io)?$/.test(groupKind);
  if (groupKind !== "Pod") return request.is("Service", "UPDATE") || request.is(CLAIM, "UPDATE");
  const isTerminating = (pod: Pod | undefined): boolean => pod?.spec?.activeDeadlineSeconds != null;
  return !attributes.subresource && isTerminating(request.object) !== isTerminating(request.oldObject);
}

/** Only CPU and memory have to be stated, and not where the pod states resources for itself. */
function unstated(pod: Pod, entry: string): string[][] {
  const [side, name] = countedBy(entry) ?? [];
  const { requests, limits } = pod.spec?.resources ?? {};
  if (!side || (name !== "cpu" && name !== "memory") || Object.keys({ ...requests, ...limits }).length > 0) return [];
  return containersOf(pod)
    .filter(([{ resources }]) => resources?.[side]?.[name] === undefined)
    .map(([, path]) => [...(path as string[]), "resources", side, name]);
}

function assess(request: AdmissionRequest, member: Member, listers: Listers): Assessment {
  const { groupKind, object, oldObject, attributes } = request;
  const { spec, status } = listers.stored<Wire<IResourceQuota>>(member);
  const { faults, charges }: Assessment = { faults: [], charges: [] };
  if (!object || !isInScope(groupKind, object, spec)) return { faults, charges };
  const counted = oldObject && isInScope(groupKind, oldObject, spec) ? oldObject : undefined;
  const [quota, bounds, used] = [
    describeMember(member),
    listers.live ? status?.hard : spec?.hard,
    amountsOf(status?.used),
  ];
  for (const [entry, hard] of amountsOf(bounds)) {
    const [amount, like = 0] = usageOf(entry, groupKind, attributes.definition, object) ?? [];
    if (amount === undefined || (!listers.live && !countedBy(entry))) continue;
    const related = { member, path: ["spec", "hard", entry] };
    for (const path of groupKind === "Pod" ? unstated(object, entry) : [])
      faults.push({ path, message: `is required, since ${quota} counts ${entry}`, related });
    const need = amount - ((counted && usageOf(entry, groupKind, attributes.definition, counted)?.[0]) ?? 0n);
    const before = listers.live ? used.get(entry) : 0n;
    const allowed = bounds?.[entry] ?? 0;
    if (before === undefined) faults.push({ path: [], message: `${quota} lacks ${entry} in its status.used` });
    else if (need <= 0n) continue;
    else if (before + need <= hard)
      charges.push([
        ["status", "used", entry],
        showAmount(before + need, before ? (status?.used?.[entry] ?? 0) : like),
      ]);
    else {
      const takes = `takes ${showAmount(need, allowed)} of ${entry}, but ${quota} allows ${allowed} in all`;
      const message = listers.live
        ? `it ${takes}, of which ${showAmount(before, allowed)} is in use`
        : `one pod ${takes}`;
      faults.push({ path: listers.live ? [] : ["spec", "containers"], message, related });
    }
  }
  return { faults, charges };
}

export const resourceQuota: AdmissionPlugin = {
  judgesTemplates: true,
  validate(request, listers) {
    const quotas = request.namespace ? listers.list("ResourceQuota", request.namespace) : [];
    if (quotas.length === 0 || !isCounted(request, listers)) return undefined;
    const assessments = quotas.map((member) => ({ member, ...assess(request, member, listers) }));
    const faults = assessments.flatMap(({ faults }) => faults);
    for (const { member, charges } of faults.length > 0 || request.attributes.client?.dryRun ? [] : assessments)
      if (charges.length > 0) listers.live?.updateQuota(applyRepairs(listers.stored(member), charges) as Fields);
    return denials(faults, "resourceQuota");
  },
};
