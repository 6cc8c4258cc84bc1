// A container's own rules, and what each of the three sorts may have.
import { allowOnly, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IContainerRestartRule } from "../../../generated/types.js";
import { verifyDevices, verifyPropagation } from "./mounts.js";
import { type AnyContainer, type ContainerList, forbidFields, type Spec } from "./parts.js";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const IN_INIT = 'in an init container, unless its restartPolicy is "Always"';
const IN_EPHEMERAL = "in an ephemeral container";

/** The server drops a stopSignal, and with it a lifecycle that held nothing else. */
function forbidHooks(container: AnyContainer, report: Report, when: string): void {
  const { lifecycle } = container;
  if (lifecycle && (lifecycle.stopSignal == null || lifecycle.postStart || lifecycle.preStop))
    report.forbidden("lifecycle", when);
  forbidFields(container, report, PROBES, when);
}

export function checkContainer(container: AnyContainer, report: Report): void {
  let hasImage = false;
  for (const key in container) {
    if (!container[key as keyof AnyContainer]) continue;
    if (key === "image") hasImage = true;
    else if (key === "volumeMounts") verifyPropagation(container, report);
    else if (key === "volumeDevices") verifyDevices(container, report);
  }
  // Not a constraint: an OpenShift image trigger fills it in, so it is no part of the shape.
  if (!hasImage) report.required("image");
}

export function checkEphemeralContainer(container: AnyContainer, report: Report): void {
  checkContainer(container, report);
  forbidHooks(container, report, IN_EPHEMERAL);
  forbidFields(container, report, ["ports", "resizePolicy", "restartPolicy", "restartPolicyRules"], IN_EPHEMERAL);
  forbidFields(container.resources, report, ["limits", "requests", "claims"], IN_EPHEMERAL, "resources.");
  container.volumeMounts?.forEach(({ subPath, subPathExpr }, index) => {
    if (subPath || subPathExpr)
      report.forbidden(["volumeMounts", index, subPath ? "subPath" : "subPathExpr"], IN_EPHEMERAL);
  });
}

export function checkContainerRestartRule({ action }: Wire<IContainerRestartRule>, report: Report): void {
  allowOnly(action, report, report.release < 36 ? ["Restart"] : ["Restart", "RestartAllContainers"], "action");
}

function verifyRestart({ restartPolicy, restartPolicyRules }: AnyContainer, report: Report, isInit: boolean): void {
  const hasRules = report.release >= 35 && restartPolicyRules?.length;
  if (restartPolicy == null) {
    if (hasRules) report.required("restartPolicy", "when there are restartPolicyRules");
  } else if (report.release >= 35) {
    allowOnly(restartPolicy, report, ["Always", "Never", "OnFailure"], "restartPolicy");
    if (hasRules && isInit && restartPolicy === "Always" && report.release < 36)
      report.forbidden("restartPolicyRules", "in a sidecar before Kubernetes 1.36");
  } else if (report.release < 34) {
    // 1.34 drops what older releases refuse.
    if (isInit) allowOnly(restartPolicy, report, ["Always"], "restartPolicy");
    else report.forbidden("restartPolicy", "outside initContainers before Kubernetes 1.35");
  }
}

/** What depends on a container's sort, and on how its pod restarts. */
export function verifyContainerSort(container: AnyContainer, report: Report, list: ContainerList, spec: Spec): void {
  if (list === "ephemeralContainers") return;
  const isInit = list === "initContainers";
  const runsOnce = isInit && container.restartPolicy !== "Always";
  verifyRestart(container, report, isInit);
  if (runsOnce) forbidHooks(container, report, IN_INIT);
  if (!container.resizePolicy || report.release < 33) return;
  if (spec.restartPolicy === "Never" || (runsOnce && report.release >= 36)) forbidRestartOnResize(container, report);
}

function forbidRestartOnResize({ resizePolicy }: AnyContainer, report: Report): void {
  resizePolicy?.forEach(({ restartPolicy }, index) => {
    if (restartPolicy === "RestartContainer")
      report.invalid(
        ["resizePolicy", index, "restartPolicy"],
        restartPolicy,
        'be "NotRequired" where nothing restarts',
      );
  });
}
