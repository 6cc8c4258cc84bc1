import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IALBTrafficRouting,
  IAppMeshTrafficRouting,
  ICanaryStrategy,
  IIstioTrafficRouting,
  INginxTrafficRouting,
  IRolloutTrafficRouting,
} from "../../generated/types.js";

type Routing = Wire<IRolloutTrafficRouting>;

export function hasPlugin({ plugins }: Routing): boolean {
  return Object.keys(plugins ?? {}).length > 0;
}

export function checkALBTrafficRouting(alb: Wire<IALBTrafficRouting>, context: RuleContext): void {
  exactlyOne(alb, context, ["ingress", "ingresses"]);
}

export function checkNginxTrafficRouting(nginx: Wire<INginxTrafficRouting>, context: RuleContext): void {
  exactlyOne(nginx, context, ["stableIngress", "stableIngresses"]);
}

export function checkIstioTrafficRouting(istio: Wire<IIstioTrafficRouting>, context: RuleContext): void {
  exactlyOne(istio, context, ["virtualService", "virtualServices"]);
}

export function checkAppMeshTrafficRouting(
  { virtualService }: Wire<IAppMeshTrafficRouting>,
  context: RuleContext,
): void {
  if (!virtualService) context.required("virtualService");
}

export function checkRolloutTrafficRouting(routing: Routing, context: RuleContext): void {
  if (routing.maxTrafficWeight != null && !routing.nginx && !hasPlugin(routing)) {
    context.forbidden("maxTrafficWeight", "without nginx or a plugin");
  }
}

/** Ping-pong services and Istio's subsets can stand in for a stable and a canary Service. */
function splitsByService(routing: Routing, hasPingPong: boolean): boolean {
  const { alb, istio, ambassador, apisix, appMesh, nginx, smi, traefik } = routing;
  if (!hasPingPong && (alb || (istio && !istio.destinationRule))) return true;
  return !!(ambassador || apisix || appMesh || nginx || smi || traefik);
}

/** What the rest of a canary strategy needs of its traffic routing, and the reverse. */
export function verifyRouting(canary: Wire<ICanaryStrategy>, context: RuleContext): void {
  const { trafficRouting: routing, pingPong, dynamicStableScale } = canary;
  const hasDelay = canary.scaleDownDelaySeconds != null;
  if (!routing) {
    if (hasDelay) context.forbidden("scaleDownDelaySeconds", "without trafficRouting");
    if (dynamicStableScale) context.forbidden("dynamicStableScale", "without trafficRouting");
    return;
  }
  if (hasDelay && dynamicStableScale) context.forbidden("dynamicStableScale", "together with scaleDownDelaySeconds");
  if (pingPong && !routing.alb && !routing.istio && !hasPlugin(routing))
    context.forbidden("pingPong", "unless trafficRouting has alb, istio or, since Argo Rollouts 1.10, a plugin");
  if (pingPong && routing.alb && !routing.alb.rootService) {
    context.required("trafficRouting.alb.rootService", "with pingPong");
  }
  if (!splitsByService(routing, !!pingPong)) return;
  if (!canary.stableService) context.required("stableService", "with this trafficRouting");
  if (!canary.canaryService) context.required("canaryService", "with this trafficRouting");
}
