// The pods of a workload, as selectors see them.

import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { mapAt, objectsAt, textAt } from "../field-patterns.js";
import { podTemplatesOf, ROLLOUT } from "../pod-templates.js";
import type { Identity } from "../store/identity.js";

export type Labels = Readonly<Record<string, string>>;

export interface PodGroup {
  /** The labels, and a `portLabel` for each named port. */
  labels: Labels;
  /** Its workload finds its pods by a selector of the user's, and has no owner that explains an overlap. */
  isClaimed: boolean;
}

/** Kinds whose controllers count every pod that their selector matches. */
const SELECTING_WORKLOADS: ReadonlySet<string> = /*#__PURE__*/ new Set([
  "ReplicationController",
  "Deployment.apps",
  "ReplicaSet.apps",
  "DaemonSet.apps",
  "StatefulSet.apps",
  "DeploymentConfig.apps.openshift.io",
  ROLLOUT,
]);

/** A Rollout gives its pods these for as long as they have the role. */
const ROLE_LABELS = [
  "spec.strategy.canary.canaryMetadata.labels",
  "spec.strategy.canary.stableMetadata.labels",
  "spec.strategy.blueGreen.activeMetadata.labels",
  "spec.strategy.blueGreen.previewMetadata.labels",
];

/** A named port is indexed as a label, so that one look-up finds a selected pod that has it. No real key has a space. */
export function portLabel(name: string, protocol: string | undefined): string {
  return `${name} ${protocol ?? "TCP"}`;
}

/** Where an ordinary init container has ended, its ports are gone. A sidecar's stay. */
function portLabelsOf(template: Fields): Labels {
  const sidecars = objectsAt(template, "spec.initContainers.*").filter(({ value }) => value.restartPolicy === "Always");
  const ports = [...objectsAt(template, "spec.containers.*"), ...sidecars].flatMap(({ value }) =>
    objectsAt(value, "ports.*"),
  );
  return Object.fromEntries(
    ports.flatMap(({ value }) => {
      const name = textAt(value, "name");
      return name ? [[portLabel(name, textAt(value, "protocol")), ""]] : [];
    }),
  );
}

function isOwned(object: Fields): boolean {
  return objectsAt(object, "metadata.ownerReferences.*").length > 0;
}

/** The pods that a template gives under a workload, which is the template's own unless a Rollout borrows it. */
export function podGroupsFrom({ groupKind }: Identity, workload: Fields, template: Fields): PodGroup[] {
  const labels = { ...mapAt(template, "metadata", "labels"), ...portLabelsOf(template) };
  const isClaimed =
    SELECTING_WORKLOADS.has(groupKind) && !isOwned(workload) && !valueAt(workload, ["spec", "workloadRef"]);
  const roles = groupKind === ROLLOUT ? ROLE_LABELS.flatMap((pattern) => objectsAt(workload, pattern)) : [];
  return [
    { labels, isClaimed },
    ...roles.map(({ value }) => ({ labels: { ...labels, ...(value as Labels) }, isClaimed: false })),
  ];
}

export function podGroupsOf(identity: Identity, object: Fields): PodGroup[] {
  return podTemplatesOf(identity.groupKind, object).flatMap(({ value }) => podGroupsFrom(identity, object, value));
}
