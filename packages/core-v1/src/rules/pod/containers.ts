// A container's own rules, and what regular, init and ephemeral containers may each have.
import {
  allowOnly,
  ContainerRestartRules,
  ContainerStopSignals,
  InPlacePodVerticalScaling,
  RestartAllContainersOnContainerExits,
  type RuleContext,
  unlessEnabled,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IContainerRestartRule } from "../../../generated/types.js";
import { verifyDevices, verifyPropagation } from "./mounts.js";
import { type AnyContainer, type ContainerList, forbidFields, type Spec } from "./parts.js";

const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const IN_INIT = 'in an init container, unless its restartPolicy is "Always"';
const IN_EPHEMERAL = "in an ephemeral container";

/** `dropContainerStopSignals` removes a lifecycle that held only a stopSignal. */
function forbidHooks(container: AnyContainer, context: RuleContext, when: string): void {
  const { lifecycle } = container;
  const isDropped =
    lifecycle?.stopSignal != null &&
    !lifecycle.postStart &&
    !lifecycle.preStop &&
    !context.enabled(ContainerStopSignals);
  if (lifecycle && !isDropped) context.forbidden("lifecycle", when);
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
  // This is not a constraint, so that schemas for editors allow what an OpenShift image trigger will fill in.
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
  allowOnly(
    action,
    context,
    context.enabled(RestartAllContainersOnContainerExits) ? ["Restart", "RestartAllContainers"] : ["Restart"],
    "action",
  );
}

/** How a container's restartPolicy is checked without the option AllowContainerRestartPolicyRules. */
export function verifySidecarPolicy(
  { restartPolicy }: AnyContainer,
  context: RuleContext,
  isInit: boolean,
  when: string,
): void {
  if (restartPolicy == null) return;
  if (!isInit) context.forbidden("restartPolicy", `outside initContainers ${when}`);
  else if (restartPolicy !== "Always") context.invalid("restartPolicy", restartPolicy, `be "Always" ${when}`, "enum");
}

function verifyRestartRules(
  { restartPolicy, restartPolicyRules }: AnyContainer,
  context: RuleContext,
  isInit: boolean,
): void {
  if (restartPolicy != null) allowOnly(restartPolicy, context, ["Always", "Never", "OnFailure"], "restartPolicy");
  if (!restartPolicyRules?.length) return;
  if (restartPolicy == null) context.required("restartPolicy", "when there are restartPolicyRules");
  else if (isInit && restartPolicy === "Always" && !context.enabled(RestartAllContainersOnContainerExits))
    context.forbidden("restartPolicyRules", `in a sidecar ${unlessEnabled(RestartAllContainersOnContainerExits)}`);
}

/** What depends on the list that a container is in, and on how its pod restarts. */
export function verifyContainerInList(
  container: AnyContainer,
  context: RuleContext,
  list: ContainerList,
  spec: Spec,
): void {
  if (list === "ephemeralContainers") return;
  const isInit = list === "initContainers";
  const runsOnce = isInit && container.restartPolicy !== "Always";
  if (context.enabled(ContainerRestartRules)) verifyRestartRules(container, context, isInit);
  // From 1.34, `dropContainerRestartRules` removes what older releases refuse.
  else if (context.release < 34) verifySidecarPolicy(container, context, isInit, "before Kubernetes 1.35");
  if (runsOnce) forbidHooks(container, context, IN_INIT);
  if (!container.resizePolicy?.length || !context.enabled(InPlacePodVerticalScaling)) return;
  if (isInit && context.release < 33) context.forbidden("resizePolicy", "in an init container before Kubernetes 1.33");
  else if (spec.restartPolicy === "Never") forbidRestartOnResize(container, context, "podResize");
  else if (runsOnce && context.release >= 36) forbidRestartOnResize(container, context, "initResize");
}

function forbidRestartOnResize({ resizePolicy }: AnyContainer, context: RuleContext, rule: string): void {
  resizePolicy?.forEach(({ restartPolicy }, index) => {
    if (restartPolicy === "RestartContainer")
      context
        .rule(rule)
        .invalid(["resizePolicy", index, "restartPolicy"], restartPolicy, 'be "NotRequired" where nothing restarts');
  });
}
