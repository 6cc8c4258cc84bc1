import {
  allowOnly,
  atMostOne,
  exactlyOne,
  inRange,
  isQualifiedName,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IAnalysisRunArgumentSource,
  ICanaryStep,
  ICanaryStrategy,
  IRolloutExperimentTemplate,
  IRolloutTrafficRouting,
  IStringMatch,
} from "../../generated/types.js";
import { hasPlugin } from "./traffic-routing.js";

type Step = Wire<ICanaryStep>;
type Routing = Wire<IRolloutTrafficRouting>;
type RouteNames = ReadonlySet<unknown> | null | undefined;

export function checkCanaryStep(step: Step, context: RuleContext): void {
  // The other actions may share a step.
  if (atMostOne(step, context, ["setWeight", "pause", "experiment", "analysis"])) return;
  if (step.setCanaryScale || step.setHeaderRoute || step.setMirrorRoute || step.plugin) return;
  context.error("required", "", 'needs an action, such as "setWeight: 20" or "pause: {}"');
}

export function oneStringMatch(match: Wire<IStringMatch>, context: RuleContext): void {
  exactlyOne(match, context, ["exact", "prefix", "regex"]);
}

function exactMatch({ exact, prefix, regex }: Wire<IStringMatch>, context: RuleContext): void {
  if (!exact || prefix || regex) context.error("invalid", "", "must have exact alone, which is all that alb can match");
}

export function checkRolloutExperimentTemplate(
  { name, specRef }: Wire<IRolloutExperimentTemplate>,
  context: RuleContext,
): void {
  if (!name) context.required("name");
  allowOnly(specRef, context, ["stable", "canary"], "specRef");
}

export function checkAnalysisRunArgumentSource(
  { fieldRef }: Wire<IAnalysisRunArgumentSource>,
  context: RuleContext,
): void {
  const path = fieldRef?.fieldPath;
  if (!path?.startsWith("metadata") || /^metadata\.(?:name|namespace|uid|labels|annotations)$/.test(path)) return;
  const [, map, key = ""] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(path) ?? [];
  if (isQualifiedName(map === "labels" ? key : key.toLowerCase())) return;
  context.invalid(
    "fieldRef.fieldPath",
    path,
    "be metadata's name, namespace, uid, labels['KEY'] or annotations['KEY']",
  );
}

function verifyRoutes(step: Step, routing: Routing, routes: RouteNames, context: RuleContext): void {
  const { setHeaderRoute: header, setMirrorRoute: mirror } = step;
  const { alb, apisix, istio } = routing;
  if (header && !alb && !apisix && !istio && !hasPlugin(routing)) {
    context.forbidden("setHeaderRoute", "unless trafficRouting has alb, apisix, istio or a plugin");
  }
  if (mirror && !istio && !hasPlugin(routing))
    context.forbidden("setMirrorRoute", "unless trafficRouting has istio or, since Argo Rollouts 1.10, a plugin");
  for (const [index, { headerValue }] of (header?.match ?? []).entries()) {
    if (!headerValue) continue;
    context.within(["setHeaderRoute", "match", index, "headerValue"], headerValue, alb ? exactMatch : oneStringMatch);
  }
  for (const action of ["setHeaderRoute", "setMirrorRoute"] as const) {
    const name = step[action] && (step[action].name ?? "");
    if (name != null && routes && !routes.has(name)) {
      context.invalid([action, "name"], name, "be listed in trafficRouting.managedRoutes");
    }
  }
}

/** What a step needs of the strategy's traffic routing. Paths are from the strategy. */
export function verifyStep(
  canary: Wire<ICanaryStrategy>,
  index: number,
  routes: RouteNames,
  context: RuleContext,
): void {
  const { trafficRouting: routing } = canary;
  const step = canary.steps?.[index] as Step;
  const { setWeight, experiment } = step;
  const maxWeight = routing?.maxTrafficWeight ?? 100;
  if (setWeight != null && (setWeight < 0 || setWeight > maxWeight)) {
    inRange(setWeight, context, 0, maxWeight, ["steps", index, "setWeight"]);
  }
  if (step.setCanaryScale && !routing) context.required("trafficRouting", "by a step with setCanaryScale");
  if (step.setHeaderRoute || step.setMirrorRoute) {
    if (routing && !routes) context.required("trafficRouting.managedRoutes", "by a step that sets a route");
    context.within(["steps", index], step, () => verifyRoutes(step, routing ?? {}, routes, context));
  }
  if (!experiment?.templates || (routing && (routing.alb || routing.istio || routing.smi || hasPlugin(routing))))
    return;
  for (const [position, { weight }] of experiment.templates.entries()) {
    if (weight == null) continue;
    const path = ["steps", index, "experiment", "templates", position, "weight"];
    context.forbidden(path, "unless trafficRouting has alb, istio, smi or a plugin");
  }
}
