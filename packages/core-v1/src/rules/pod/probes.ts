// Probes and lifecycle hooks.
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { ILifecycleHandler, IProbe } from "../../../generated/types.js";
import type { AnyContainer } from "./parts.js";

const PROBE_ACTIONS = ["exec", "httpGet", "tcpSocket", "grpc"] as const;
const HOOKS = ["postStart", "preStop"] as const;
const HOOK_ACTIONS = ["exec", "httpGet", "tcpSocket", "sleep"] as const;

/** Of two actions, the server blames the later in `actions`, whatever their order in the object. */
function oneAction<T extends object>(handler: T, report: Report, actions: readonly (keyof T & string)[]): void {
  let count = 0;
  for (const key in handler) if (typeof handler[key] === "object" && handler[key] && actions.includes(key)) count++;
  if (count === 1) return;
  const [first, ...others] = actions.filter((action) => handler[action]);
  if (!first) report.error("required", "", `needs one of ${actions.join(", ")}`);
  for (const other of others) report.forbidden(other, `together with ${first}; keep one of them`);
}

export function checkProbe(probe: Wire<IProbe>, report: Report): void {
  oneAction(probe, report, PROBE_ACTIONS);
}

export function checkLifecycleHandler(handler: Wire<ILifecycleHandler>, report: Report): void {
  oneAction(handler, report, HOOK_ACTIONS);
}

export function headerName(name: string, report: Report): void {
  if (!/^[-A-Za-z\d]+$/.test(name)) report.invalid("", name, 'be letters, digits and "-"');
}

/** A liveness or startup probe. */
export function stoppingProbe({ successThreshold }: Wire<IProbe>, report: Report): void {
  if (successThreshold && successThreshold > 1)
    report.invalid("successThreshold", successThreshold, "be 1, except in a readinessProbe", "range");
}

/** A readiness probe. */
export function watchingProbe({ terminationGracePeriodSeconds }: Wire<IProbe>, report: Report): void {
  if (terminationGracePeriodSeconds != null)
    report.forbidden("terminationGracePeriodSeconds", "in a probe that stops nothing");
}

/** `grace` is the pod's terminationGracePeriodSeconds. */
export function verifySleeps({ lifecycle }: AnyContainer, report: Report, grace: number): void {
  const least = report.release < 33 ? 1 : 0;
  for (const hook of HOOKS) {
    const sleep = lifecycle?.[hook]?.sleep;
    const seconds = sleep?.seconds ?? 0;
    if (sleep && (seconds < least || seconds > grace)) {
      const expected = `be from ${least} to the pod's terminationGracePeriodSeconds (${grace})`;
      report.invalid(["lifecycle", hook, "sleep", "seconds"], seconds, expected, "range");
    }
  }
}
