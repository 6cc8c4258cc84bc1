// Probes and lifecycle hooks.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { ILifecycleHandler, IProbe } from "../../../generated/types.js";
import type { AnyContainer } from "./parts.js";

const PROBE_ACTIONS = ["exec", "httpGet", "tcpSocket", "grpc"] as const;
const HOOKS = ["postStart", "preStop"] as const;
const HOOK_ACTIONS = ["exec", "httpGet", "tcpSocket", "sleep"] as const;

/** Of two actions, the server blames the later in `actions`, whatever their order in the object. */
function oneAction<T extends object>(handler: T, context: RuleContext, actions: readonly (keyof T & string)[]): void {
  let count = 0;
  for (const key in handler) if (typeof handler[key] === "object" && handler[key] && actions.includes(key)) count++;
  if (count === 1) return;
  const [first, ...others] = actions.filter((action) => handler[action]);
  if (!first) context.error("required", "", `needs one of ${actions.join(", ")}`);
  for (const other of others) context.forbidden(other, `together with ${first}; keep one of them`);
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

/** A liveness or startup probe. */
export function stoppingProbe({ successThreshold }: Wire<IProbe>, context: RuleContext): void {
  if (successThreshold && successThreshold > 1)
    context.invalid("successThreshold", successThreshold, "be 1, except in a readinessProbe", "range");
}

/** A readiness probe. */
export function watchingProbe({ terminationGracePeriodSeconds }: Wire<IProbe>, context: RuleContext): void {
  if (terminationGracePeriodSeconds != null)
    context.forbidden("terminationGracePeriodSeconds", "in a probe that stops nothing");
}

/** `grace` is the pod's terminationGracePeriodSeconds. */
export function verifySleeps({ lifecycle }: AnyContainer, context: RuleContext, grace: number): void {
  const least = context.release < 33 ? 1 : 0;
  for (const hook of HOOKS) {
    const sleep = lifecycle?.[hook]?.sleep;
    const seconds = sleep?.seconds ?? 0;
    if (sleep && (seconds < least || seconds > grace)) {
      const expected = `be from ${least} to the pod's terminationGracePeriodSeconds (${grace})`;
      context.invalid(["lifecycle", hook, "sleep", "seconds"], seconds, expected, "range");
    }
  }
}
