import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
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

export function checkALBTrafficRouting(alb: Wire<IALBTrafficRouting>, report: Report): void {
  exactlyOne(alb, report, ["ingress", "ingresses"]);
}

export function checkNginxTrafficRouting(nginx: Wire<INginxTrafficRouting>, report: Report): void {
  exactlyOne(nginx, report, ["stableIngress", "stableIngresses"]);
}

export function checkIstioTrafficRouting(istio: Wire<IIstioTrafficRouting>, report: Report): void {
  exactlyOne(istio, report, ["virtualService", "virtualServices"]);
}

export function checkAppMeshTrafficRouting({ virtualService }: Wire<IAppMeshTrafficRouting>, report: Report): void {
  if (!virtualService) report.required("virtualService");
}

export function checkRolloutTrafficRouting(routing: Routing, report: Report): void {
  if (routing.maxTrafficWeight != null && !routing.nginx && !hasPlugin(routing)) {
    report.forbidden("maxTrafficWeight", "without nginx or a plugin");
  }
}

/** Ping-pong services and Istio's subsets can stand in for a stable and a canary Service. */
function splitsByService(routing: Routing, hasPingPong: boolean): boolean {
  const { alb, istio, ambassador, apisix, appMesh, nginx, smi, traefik } = routing;
  if (!hasPingPong && (alb || (istio && !istio.destinationRule))) return true;
  return !!(ambassador || apisix || appMesh || nginx || smi || traefik);
}

/** What the rest of a canary strategy needs of its traffic routing, and the reverse. */
export function verifyRouting(canary: Wire<ICanaryStrategy>, report: Report): void {
  const { trafficRouting: routing, pingPong, dynamicStableScale } = canary;
  const hasDelay = canary.scaleDownDelaySeconds != null;
  if (!routing) {
    if (hasDelay) report.forbidden("scaleDownDelaySeconds", "without trafficRouting");
    if (dynamicStableScale) report.forbidden("dynamicStableScale", "without trafficRouting");
    return;
  }
  if (hasDelay && dynamicStableScale) report.forbidden("dynamicStableScale", "together with scaleDownDelaySeconds");
  if (pingPong && !routing.alb && !routing.istio)
    report.forbidden("pingPong", "unless trafficRouting has alb or istio");
  if (pingPong && routing.alb && !routing.alb.rootService) {
    report.required("trafficRouting.alb.rootService", "with pingPong");
  }
  if (!splitsByService(routing, !!pingPong)) return;
  if (!canary.stableService) report.required("stableService", "with this trafficRouting");
  if (!canary.canaryService) report.required("canaryService", "with this trafficRouting");
}
