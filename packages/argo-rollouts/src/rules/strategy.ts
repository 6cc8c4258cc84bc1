import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IAntiAffinity,
  IBlueGreenStrategy,
  ICanaryStrategy,
  IPingPongSpec,
  IRolloutStrategy,
} from "../../generated/types.js";
import { verifyStep } from "./steps.js";
import { verifyRouting } from "./traffic-routing.js";

export function checkRolloutStrategy(strategy: Wire<IRolloutStrategy>, context: RuleContext): void {
  exactlyOne(strategy, context, ["canary", "blueGreen"]);
}

export function checkAntiAffinity(affinity: Wire<IAntiAffinity>, context: RuleContext): void {
  exactlyOne(affinity, context, [
    "preferredDuringSchedulingIgnoredDuringExecution",
    "requiredDuringSchedulingIgnoredDuringExecution",
  ]);
}

function differentServices<Field extends string>(
  value: Partial<Record<Field, unknown>>,
  context: RuleContext,
  first: Field,
  second: Field,
): void {
  if (value[first] && value[first] === value[second]) context.invalid(second, value[second], `differ from ${first}`);
}

export function checkBlueGreenStrategy(strategy: Wire<IBlueGreenStrategy>, context: RuleContext): void {
  if (!strategy.activeService) context.required("activeService");
  differentServices(strategy, context, "activeService", "previewService");
}

export function checkPingPongSpec(services: Wire<IPingPongSpec>, context: RuleContext): void {
  if (!services.pingService) context.required("pingService");
  if (!services.pongService) context.required("pongService");
  differentServices(services, context, "pingService", "pongService");
}

/** `getIntOrPercentValue` reads text that is no number as zero. */
function countsAsZero(value: number | string | null | undefined): boolean {
  return value != null && !Number(String(value).replace(/%$/, ""));
}

export function checkCanaryStrategy(canary: Wire<ICanaryStrategy>, context: RuleContext): void {
  const { maxSurge, maxUnavailable, trafficRouting, steps } = canary;
  if (countsAsZero(maxSurge) && countsAsZero(maxUnavailable)) {
    context.invalid("maxSurge", maxSurge, "be above 0 when maxUnavailable is 0");
  }
  differentServices(canary, context, "stableService", "canaryService");
  verifyRouting(canary, context);
  if (!steps) return;
  const routes = trafficRouting?.managedRoutes && new Set(trafficRouting.managedRoutes.map(({ name }) => name));
  for (let index = 0; index < steps.length; index++) verifyStep(canary, index, routes, context);
}
