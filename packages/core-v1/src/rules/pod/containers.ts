// A container's own rules, and what each of the three sorts may have.
import { allowOnly, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IContainerRestartRule } from "../../../generated/types.js";
import { verifyDevices, verifyPropagation } from "./mounts.js";
import { type AnyContainer, type ContainerList, forbidFields, type Spec } from "./parts.js";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const IN_INIT = 'in an init container, unless its restartPolicy is "Always"';
const IN_EPHEMERAL = "in an ephemeral container";

/** The server drops a stopSignal, and with it a lifecycle that held nothing else. */
function forbidHooks(container: AnyContainer, context: RuleContext, when: string): void {
  const { lifecycle } = container;
  if (lifecycle && (lifecycle.stopSignal == null || lifecycle.postStart || lifecycle.preStop))
    context.forbidden("lifecycle", when);
  forbidFields(container, context, PROBES, when);
}

export function checkContainer(container: AnyContainer, context: RuleContext): void {
  let hasImage = false;
  for (const key in container) {
    if (!container[key as keyof AnyContainer]) continue;
    if (key === "image") hasImage = true;
    else if (key === "volumeMounts") verifyPropagation(container, context);
    else if (key === "volumeDevices") verifyDevices(container, context);
  }
  // Not a constraint: an OpenShift image trigger fills it in, so it is no part of the shape.
  if (!hasImage) context.required("image");
}

export function checkEphemeralContainer(container: AnyContainer, context: RuleContext): void {
  checkContainer(container, context);
  forbidHooks(container, context, IN_EPHEMERAL);
  forbidFields(container, context, ["ports", "resizePolicy", "restartPolicy", "restartPolicyRules"], IN_EPHEMERAL);
  forbidFields(container.resources, context, ["limits", "requests", "claims"], IN_EPHEMERAL, "resources.");
  container.volumeMounts?.forEach(({ subPath, subPathExpr }, index) => {
    if (subPath || subPathExpr)
      context.forbidden(["volumeMounts", index, subPath ? "subPath" : "subPathExpr"], IN_EPHEMERAL);
  });
}

export function checkContainerRestartRule({ action }: Wire<IContainerRestartRule>, context: RuleContext): void {
  allowOnly(action, context, context.release < 36 ? ["Restart"] : ["Restart", "RestartAllContainers"], "action");
}

function verifyRestart(
  { restartPolicy, restartPolicyRules }: AnyContainer,
  context: RuleContext,
  isInit: boolean,
): void {
  const hasRules = context.release >= 35 && restartPolicyRules?.length;
  if (restartPolicy == null) {
    if (hasRules) context.required("restartPolicy", "when there are restartPolicyRules");
  } else if (context.release >= 35) {
    allowOnly(restartPolicy, context, ["Always", "Never", "OnFailure"], "restartPolicy");
    if (hasRules && isInit && restartPolicy === "Always" && context.release < 36)
      context.forbidden("restartPolicyRules", "in a sidecar before Kubernetes 1.36");
  } else if (context.release < 34) {
    // 1.34 drops what older releases refuse.
    if (isInit) allowOnly(restartPolicy, context, ["Always"], "restartPolicy");
    else context.forbidden("restartPolicy", "outside initContainers before Kubernetes 1.35");
  }
}

/** What depends on a container's sort, and on how its pod restarts. */
export function verifyContainerSort(
  container: AnyContainer,
  context: RuleContext,
  list: ContainerList,
  spec: Spec,
): void {
  if (list === "ephemeralContainers") return;
  const isInit = list === "initContainers";
  const runsOnce = isInit && container.restartPolicy !== "Always";
  verifyRestart(container, context, isInit);
  if (runsOnce) forbidHooks(container, context, IN_INIT);
  if (!container.resizePolicy || context.release < 33) return;
  if (spec.restartPolicy === "Never" || (runsOnce && context.release >= 36)) forbidRestartOnResize(container, context);
}

function forbidRestartOnResize({ resizePolicy }: AnyContainer, context: RuleContext): void {
  resizePolicy?.forEach(({ restartPolicy }, index) => {
    if (restartPolicy === "RestartContainer")
      context.invalid(
        ["resizePolicy", index, "restartPolicy"],
        restartPolicy,
        'be "NotRequired" where nothing restarts',
      );
  });
}
