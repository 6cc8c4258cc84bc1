// What Argo Rollouts refuses in the Services and Ingresses that a Rollout names (ValidateService, ValidateIngress).

import { type Fields, ownValue, show, valueAt } from "@kubekinds/runtime/internal";
import { type Match, mapAt, textAt, textsAt } from "../field-patterns.js";
import { controllerError, type Finding } from "../finding.js";
import { describeMember } from "../store/identity.js";
import { type Member, readNamedObject } from "../store/member.js";
import type { Store } from "../store/store.js";

export const ROLLOUT_SERVICES: readonly string[] = [
  "spec.strategy.blueGreen.activeService",
  "spec.strategy.blueGreen.previewService",
  "spec.strategy.canary.stableService",
  "spec.strategy.canary.canaryService",
  "spec.strategy.canary.pingPong.pingService",
  "spec.strategy.canary.pingPong.pongService",
];

export const ROLLOUT_INGRESSES: readonly string[] = [
  "spec.strategy.canary.trafficRouting.alb.ingress",
  "spec.strategy.canary.trafficRouting.alb.ingresses.*",
  "spec.strategy.canary.trafficRouting.nginx.stableIngress",
  "spec.strategy.canary.trafficRouting.nginx.stableIngresses.*",
];

export const INGRESS = "Ingress.networking.k8s.io";
/** The controller adds this label to the pods, and to the selector of each Service. */
export const ROLLOUT_HASH_LABEL = "rollouts-pod-template-hash";
const MANAGED_BY = ["metadata", "annotations", "argo-rollouts.argoproj.io/managed-by-rollouts"];

export function servicesOfRollout(rollout: Fields): Match<string>[] {
  return ROLLOUT_SERVICES.flatMap((pattern) => textsAt(rollout, pattern));
}

/** `podLabels` is undefined if the template is in an object that is not at hand. */
export function findServiceFaults(
  { namespace, name }: Member,
  rollout: Fields,
  podLabels: Record<string, string> | undefined,
  store: Store,
): Finding[] {
  const findings: Finding[] = [];
  for (const { value, path } of servicesOfRollout(rollout)) {
    const member = store.find({ groupKind: "Service", namespace, name: value });
    if (!member) continue;
    const service = readNamedObject(member);
    const refuse = (servicePath: string[], fault: string): unknown =>
      findings.push(
        controllerError("invalid", path, `${describeMember(member)} ${fault}`, { member, path: servicePath }),
      );
    for (const [key, wanted] of Object.entries(mapAt(service, "spec", "selector"))) {
      if (!podLabels || key === ROLLOUT_HASH_LABEL || ownValue(podLabels, key) === (wanted ?? "")) continue;
      refuse(["spec", "selector", key], `selects ${show(`${key}=${wanted}`)}, a label that the Rollout's pods lack`);
    }
    const manager = textAt(service, ...MANAGED_BY);
    // A manager that still names the Service has been reported for its claim.
    const managerIsAtHand = manager && store.find({ groupKind: "Rollout.argoproj.io", namespace, name: manager });
    if (manager && manager !== name && !managerIsAtHand)
      refuse(MANAGED_BY, `is managed by the Rollout ${show(manager)}`);
  }
  return findings;
}

export function findIngressFaults({ namespace }: Member, rollout: Fields, store: Store): Finding[] {
  const canary = valueAt(rollout, ["spec", "strategy", "canary"]);
  const alb = valueAt(canary, ["trafficRouting", "alb"]);
  const service = textAt(alb, "rootService") ?? textAt(canary, "stableService");
  if (!service) return [];
  // Where both routers are set, the controller reads only the ALB's Ingresses (getReferencedIngresses).
  const patterns = ROLLOUT_INGRESSES.filter((pattern) => pattern.includes(alb ? ".alb." : ".nginx."));
  return patterns
    .flatMap((pattern) => textsAt(rollout, pattern))
    .flatMap(({ value: name, path }) => {
      const member = store.find({ groupKind: INGRESS, namespace, name });
      if (member?.apiVersion !== "networking.k8s.io/v1") return [];
      const backends = textsAt(readNamedObject(member), "spec.rules.*.http.paths.*.backend.service.name");
      if (backends.some(({ value }) => value === service)) return [];
      const message = `${describeMember(member)} has no rule whose backend is the Service ${show(service)}`;
      return controllerError("invalid", path, message, { member, path: ["spec", "rules"] });
    });
}
