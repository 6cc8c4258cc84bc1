import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type {
  IDaemonSet,
  IDeploymentStrategy,
  IStatefulSetSpec,
  IStatefulSetUpdateStrategy,
} from "../../generated/types.js";

const TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

export function defaultDeploymentStrategy(strategy: Stored<IDeploymentStrategy>): void {
  if (strategy.type === "RollingUpdate") strategy.rollingUpdate ??= {};
}

export const defaultDaemonSetUpdateStrategy: typeof defaultDeploymentStrategy = defaultDeploymentStrategy;

/** Unlike the others, a StatefulSet that names its type of update gets no rollingUpdate. */
export function defaultStatefulSetUpdateStrategy(strategy: Stored<IStatefulSetUpdateStrategy>): void {
  if (!strategy.type) strategy.rollingUpdate ??= {};
  strategy.type ??= "RollingUpdate";
}

export function defaultStatefulSetSpec({ volumeClaimTemplates = [] }: Stored<IStatefulSetSpec>): void {
  for (const claim of volumeClaimTemplates) Object.assign(claim, { apiVersion: "v1", kind: "PersistentVolumeClaim" });
}

/** The annotation stands for a number in the server's own type, so the decoder writes it even where it was left out. */
export function defaultDaemonSet({ metadata = {} }: Stored<IDaemonSet>, { beforeStrategy }: Context): void {
  if (beforeStrategy) metadata.annotations = { [TEMPLATE_GENERATION]: "0", ...metadata.annotations };
}

/** The server counts the changes to the template in an annotation, from 1. */
export function prepareDaemonSetCreate({ metadata = {} }: Stored<IDaemonSet>): void {
  const given = metadata.annotations?.[TEMPLATE_GENERATION] ?? "";
  const generation = /^\+?0*([1-9]\d*)$/.exec(given)?.[1] ?? "1";
  metadata.annotations = { ...metadata.annotations, [TEMPLATE_GENERATION]: generation };
}
