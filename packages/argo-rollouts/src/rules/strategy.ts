import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type {
  IAntiAffinity,
  IBlueGreenStrategy,
  ICanaryStrategy,
  IPingPongSpec,
  IRolloutStrategy,
} from "../../generated/types.js";
import { verifyStep } from "./steps.js";
import { verifyRouting } from "./traffic-routing.js";

export function checkRolloutStrategy(strategy: Wire<IRolloutStrategy>, report: Report): void {
  exactlyOne(strategy, report, ["canary", "blueGreen"]);
}

export function checkAntiAffinity(affinity: Wire<IAntiAffinity>, report: Report): void {
  exactlyOne(affinity, report, [
    "preferredDuringSchedulingIgnoredDuringExecution",
    "requiredDuringSchedulingIgnoredDuringExecution",
  ]);
}

function differentServices<Field extends string>(
  value: Partial<Record<Field, unknown>>,
  report: Report,
  first: Field,
  second: Field,
): void {
  if (value[first] && value[first] === value[second]) report.invalid(second, value[second], `differ from ${first}`);
}

export function checkBlueGreenStrategy(strategy: Wire<IBlueGreenStrategy>, report: Report): void {
  if (!strategy.activeService) report.required("activeService");
  differentServices(strategy, report, "activeService", "previewService");
}

export function checkPingPongSpec(services: Wire<IPingPongSpec>, report: Report): void {
  if (!services.pingService) report.required("pingService");
  if (!services.pongService) report.required("pongService");
  differentServices(services, report, "pingService", "pongService");
}

/** The controller reads text that is no number as zero. */
function countsAsZero(value: number | string | null | undefined): boolean {
  return value != null && !Number(String(value).replace(/%$/, ""));
}

export function checkCanaryStrategy(canary: Wire<ICanaryStrategy>, report: Report): void {
  const { maxSurge, maxUnavailable, trafficRouting, steps } = canary;
  if (countsAsZero(maxSurge) && countsAsZero(maxUnavailable)) {
    report.invalid("maxSurge", maxSurge, "be above 0 when maxUnavailable is 0");
  }
  differentServices(canary, report, "stableService", "canaryService");
  verifyRouting(canary, report);
  if (!steps) return;
  const routes = trafficRouting?.managedRoutes && new Set(trafficRouting.managedRoutes.map(({ name }) => name));
  for (let index = 0; index < steps.length; index++) verifyStep(canary, index, routes, report);
}
