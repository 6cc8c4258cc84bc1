// Probes and lifecycle hooks.
import {
  allowOnly,
  ContainerStopSignals,
  firstOf,
  needsOneOf,
  PodLifecycleSleepActionAllowZero,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { ILifecycleHandler, IProbe } from "../../../generated/types.js";
import type { AnyContainer, Spec } from "./parts.js";

const PROBE_ACTIONS = ["exec", "httpGet", "tcpSocket", "grpc"] as const;
export const HOOKS = ["postStart", "preStop"] as const;
const HOOK_ACTIONS = ["exec", "httpGet", "tcpSocket", "sleep"] as const;

/**
 * Of two actions, `validateHandler` blames the one that comes later in `actions`, whatever their order in the object.
 */
function oneAction<T extends object>(handler: T, context: RuleContext, actions: readonly (keyof T & string)[]): void {
  let count = 0;
  for (const key in handler) if (typeof handler[key] === "object" && handler[key] && actions.includes(key)) count++;
  if (count !== 1 && !firstOf(handler, context, actions)) needsOneOf(context, actions);
}

export function checkProbe(probe: Wire<IProbe>, context: RuleContext): void {
  oneAction(probe, context, PROBE_ACTIONS);
}

export function checkLifecycleHandler(handler: Wire<ILifecycleHandler>, context: RuleContext): void {
  oneAction(handler, context, HOOK_ACTIONS);
}

export function headerName(name: string, context: RuleContext): void {
  if (!/^[-A-Za-z\d]+$/.test(name)) context.invalid("", name, 'be letters, digits and "-"');
}

export function livenessOrStartupProbe({ successThreshold }: Wire<IProbe>, context: RuleContext): void {
  if (successThreshold && successThreshold > 1)
    context.invalid("successThreshold", successThreshold, "be 1, except in a readinessProbe", "range");
}

export function readinessProbe({ terminationGracePeriodSeconds }: Wire<IProbe>, context: RuleContext): void {
  if (terminationGracePeriodSeconds != null) context.forbidden("terminationGracePeriodSeconds", "in a readinessProbe");
}

/** `grace` is the pod's terminationGracePeriodSeconds. */
export function verifySleeps({ lifecycle }: AnyContainer, context: RuleContext, grace: number): void {
  const least = context.enabled(PodLifecycleSleepActionAllowZero) ? 0 : 1;
  for (const hook of HOOKS) {
    const sleep = lifecycle?.[hook]?.sleep;
    const seconds = sleep?.seconds ?? 0;
    if (sleep && (seconds < least || seconds > grace)) {
      const expected = `be from ${least} to the pod's terminationGracePeriodSeconds (${context.show(grace)})`;
      context.invalid(["lifecycle", hook, "sleep", "seconds"], seconds, expected, "range");
    }
  }
}

export function verifyStopSignal({ lifecycle }: AnyContainer, context: RuleContext, { os }: Spec): void {
  const signal = lifecycle?.stopSignal;
  if (signal == null || !context.enabled(ContainerStopSignals)) return;
  if (!os) context.forbidden("lifecycle.stopSignal", "unless the pod has os.name");
  else if (os.name === "windows") allowOnly(signal, context, ["SIGKILL", "SIGTERM"], "lifecycle.stopSignal");
}
