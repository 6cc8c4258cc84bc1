// A write to the /status of a built-in kind. The server decodes the whole request, and then validates only its status.

import type { CheckOptions, Issue } from "@kubekinds/runtime";
import { cannotBeDecoded, type Fields, isObject, ownValue, type RuleContext, run } from "@kubekinds/runtime/internal";
import { type KindWithFacts, runKind } from "@kubekinds/runtime/internal/updates";
import {
  apiServiceStatus,
  definitionStatus,
  migrationStatus,
  policyStatus,
  storageVersionStatus,
} from "./api-machinery.js";
import { podCertificateStatus, signingRequestStatus } from "./certificates.js";
import { budgetStatus, flowControlStatus } from "./conditions.js";
import { resourceClaimStatus } from "./devices.js";
import { jobStatus } from "./jobs.js";
import { ingressStatus, serviceStatus } from "./load-balancers.js";
import { nodeStatus, podStatus } from "./pods.js";
import { autoscalerStatus, daemonSetStatus, replicaStatus } from "./replicas.js";
import { attachmentStatus, claimStatus, namespaceStatus, quotaStatus } from "./resources.js";

/** `stored` is the object that the status is written to. */
type StatusRule = (status: never, context: RuleContext, stored: never) => void;

const anyStatus: StatusRule = () => {};

const STATUS_RULES: Readonly<Record<string, StatusRule>> = {
  APIService: apiServiceStatus,
  CertificateSigningRequest: signingRequestStatus,
  CronJob: anyStatus,
  CustomResourceDefinition: definitionStatus,
  DaemonSet: daemonSetStatus,
  Deployment: replicaStatus,
  FlowSchema: flowControlStatus,
  HorizontalPodAutoscaler: autoscalerStatus,
  Ingress: ingressStatus,
  Job: jobStatus,
  Namespace: namespaceStatus,
  Node: nodeStatus,
  PersistentVolume: anyStatus,
  PersistentVolumeClaim: claimStatus,
  Pod: podStatus,
  PodCertificateRequest: podCertificateStatus,
  PodDisruptionBudget: budgetStatus,
  PriorityLevelConfiguration: flowControlStatus,
  ReplicaSet: replicaStatus,
  ReplicationController: replicaStatus,
  ResourceClaim: resourceClaimStatus,
  ResourceQuota: quotaStatus,
  Service: serviceStatus,
  ServiceCIDR: anyStatus,
  StatefulSet: replicaStatus,
  StorageVersion: storageVersionStatus,
  StorageVersionMigration: migrationStatus,
  ValidatingAdmissionPolicy: policyStatus,
  VolumeAttachment: attachmentStatus,
};

export function checkStatus(kind: KindWithFacts, value: unknown, given: CheckOptions): Issue[] {
  // A custom resource's class judges its status itself, and any class refuses another subresource.
  if (!kind["~facts"] || kind["~facts"].custom || given.subresource !== "status") return kind.check(value, given);
  const { previous, apply: _apply, subresource: _subresource, ...options } = given;
  const decoded = runKind(kind, value, { ...options, level: "schema" });
  const issues = decoded.issues.filter(
    (issue) => cannotBeDecoded(issue) || ["unknown-field", "unavailable", "limit"].includes(issue.code),
  );
  if (issues.some(cannotBeDecoded) || options.partial || options.level === "schema") return issues;

  const request = decoded.root as Fields;
  const rule = ownValue(STATUS_RULES, kind.kind);
  const stored = isObject(previous) ? previous : request;
  const verify = (status: unknown, context: RuleContext): void => {
    if (rule) rule(status as never, context, stored as never);
    else
      context.warn(
        "unchecked",
        "",
        `is checked only for its types: the rules of a ${kind.kind}'s status are not known`,
      );
  };
  const found = run(
    request,
    (_, report) => report.within("status", request.status ?? {}, verify),
    { ...options, previous },
    false,
  );
  return [...issues, ...found.issues];
}
