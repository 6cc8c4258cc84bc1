// Probes and lifecycle hooks.
import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { ILifecycleHandler, IProbe } from "../../../generated/types.js";
import type { AnyContainer, Spec } from "./parts.js";

const PROBE_ACTIONS = ["exec", "httpGet", "tcpSocket", "grpc"] as const;
const HOOK_ACTIONS = ["exec", "httpGet", "tcpSocket", "sleep"] as const;

export function checkProbe(probe: Wire<IProbe>, report: Report): void {
  exactlyOne(probe, report, PROBE_ACTIONS);
}

export function checkLifecycleHandler(handler: Wire<ILifecycleHandler>, report: Report): void {
  exactlyOne(handler, report, HOOK_ACTIONS);
}

export function headerName(name: string, report: Report): void {
  if (!/^[-A-Za-z\d]+$/.test(name)) report.invalid("", name, 'be letters, digits and "-"');
}

function verifySingleSuccess(probe: Wire<IProbe> | null | undefined, report: Report, field: string): void {
  const threshold = probe?.successThreshold;
  if (threshold && threshold > 1)
    report.invalid([field, "successThreshold"], threshold, "be 1, except in a readinessProbe", "range");
}

export function verifyProbeRoles({ livenessProbe, startupProbe, readinessProbe }: AnyContainer, report: Report): void {
  verifySingleSuccess(livenessProbe, report, "livenessProbe");
  verifySingleSuccess(startupProbe, report, "startupProbe");
  if (readinessProbe?.terminationGracePeriodSeconds != null)
    report.forbidden("readinessProbe.terminationGracePeriodSeconds", "in a probe that stops nothing");
}

export function verifySleeps({ lifecycle }: AnyContainer, report: Report, spec: Spec): void {
  const grace = spec.terminationGracePeriodSeconds ?? 30;
  const most = grace < 0 ? 1 : grace;
  const least = report.release < 33 ? 1 : 0;
  for (const hook of ["postStart", "preStop"] as const) {
    const sleep = lifecycle?.[hook]?.sleep;
    const seconds = sleep?.seconds ?? 0;
    if (sleep && (seconds < least || seconds > most)) {
      const expected = `be from ${least} to the pod's terminationGracePeriodSeconds (${most})`;
      report.invalid(["lifecycle", hook, "sleep", "seconds"], seconds, expected, "range");
    }
  }
}
