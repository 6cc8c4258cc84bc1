// Every field that names another object. To follow a new one, add a row.
import type { Fields } from "@kubekinds/runtime/internal";
import { analysisTemplateKind, ROLLOUT_ANALYSES } from "../controllers/rollout-analyses.js";
import { INGRESS, ROLLOUT_INGRESSES, ROLLOUT_SERVICES } from "../controllers/rollout-services.js";
import { asText, textAt } from "../field-patterns.js";
import { POD_TEMPLATES, ROLLOUT } from "../pod-templates.js";
import { groupKindOf } from "../store/identity.js";

/** The object that holds the name may also have `namespace` and `optional`, and both are respected. */
export interface ReferenceRow {
  /** The pattern of the field that holds the name. */
  at: string;
  /** The kind of the target, or how to read it beside the name. Undefined: the reference is not followed. */
  to: string | ((holder: Fields) => string | undefined);
  /** Beside the name, the pattern of the keys that the target must have. */
  keys?: string;
  /** Beside the name, the patterns of the port that the target must have. */
  ports?: string[];
}

export const ROLE = "Role.rbac.authorization.k8s.io";
export const CLUSTER_ROLE = "ClusterRole.rbac.authorization.k8s.io";

function under(prefixes: readonly string[], rows: readonly ReferenceRow[]): ReferenceRow[] {
  return prefixes.flatMap((prefix) => rows.map((row) => ({ ...row, at: prefix ? `${prefix}.${row.at}` : row.at })));
}

function byTypeMeta({ apiVersion, kind }: Fields): string | undefined {
  return asText(apiVersion) && asText(kind) ? groupKindOf(apiVersion as string, kind as string) : undefined;
}

function podRows(): ReferenceRow[] {
  return [
    { at: "spec.serviceAccountName", to: "ServiceAccount" },
    { at: "spec.serviceAccount", to: (spec) => (spec.serviceAccountName ? undefined : "ServiceAccount") },
    { at: "spec.imagePullSecrets.*.name", to: "Secret" },
    ...under(
      ["spec.containers.*", "spec.initContainers.*"],
      [
        { at: "env.*.valueFrom.configMapKeyRef.name", to: "ConfigMap", keys: "key" },
        { at: "env.*.valueFrom.secretKeyRef.name", to: "Secret", keys: "key" },
        { at: "envFrom.*.configMapRef.name", to: "ConfigMap" },
        { at: "envFrom.*.secretRef.name", to: "Secret" },
      ],
    ),
    { at: "spec.volumes.*.configMap.name", to: "ConfigMap", keys: "items.*.key" },
    { at: "spec.volumes.*.secret.secretName", to: "Secret", keys: "items.*.key" },
    { at: "spec.volumes.*.projected.sources.*.configMap.name", to: "ConfigMap", keys: "items.*.key" },
    { at: "spec.volumes.*.projected.sources.*.secret.name", to: "Secret", keys: "items.*.key" },
    { at: "spec.volumes.*.persistentVolumeClaim.claimName", to: "PersistentVolumeClaim" },
    { at: "spec.volumes.*.csi.nodePublishSecretRef.name", to: "Secret" },
  ];
}

function bindingRows(): ReferenceRow[] {
  return [
    { at: "roleRef.name", to: ({ kind }) => (kind === "Role" ? ROLE : CLUSTER_ROLE) },
    { at: "subjects.*.name", to: ({ kind }) => (kind === "ServiceAccount" ? kind : undefined) },
  ];
}

function routeRows(): ReferenceRow[] {
  const service = ({ group, kind }: Fields): string | undefined =>
    !group && (kind ?? "Service") === "Service" ? "Service" : undefined;
  return under(
    ["spec.rules.*.backendRefs.*", "spec.rules.*.filters.*.requestMirror.backendRef"],
    [{ at: "name", to: service, ports: ["port"] }],
  );
}

function ingressRows(): ReferenceRow[] {
  // The AWS load balancer controller reads a backend with this port from an annotation.
  const service = (backend: Fields): string | undefined =>
    textAt(backend, "port", "name") === "use-annotation" ? undefined : "Service";
  return [
    ...under(
      ["spec.defaultBackend", "spec.rules.*.http.paths.*.backend"],
      [{ at: "service.name", to: service, ports: ["port.name", "port.number"] }],
    ),
    { at: "spec.tls.*.secretName", to: "Secret" },
  ];
}

function rolloutRows(): ReferenceRow[] {
  return [
    { at: "spec.workloadRef.name", to: byTypeMeta },
    ...ROLLOUT_SERVICES.map((at) => ({ at, to: "Service" })),
    ...ROLLOUT_INGRESSES.map((at) => ({ at, to: INGRESS })),
    ...under(
      [
        ...ROLLOUT_ANALYSES.map((analysis) => `${analysis}.templates.*`),
        "spec.strategy.canary.steps.*.experiment.analyses.*",
      ],
      [{ at: "templateName", to: analysisTemplateKind }],
    ),
  ];
}

/** By the kind that refers. A kind may come more than once. */
export function referenceTable(): [groupKind: string, rows: ReferenceRow[]][] {
  return [
    ...[...POD_TEMPLATES].map(([groupKind, at]): [string, ReferenceRow[]] => [groupKind, under([at], podRows())]),
    ["ServiceAccount", [{ at: "imagePullSecrets.*.name", to: "Secret" }]],
    ["RoleBinding.rbac.authorization.k8s.io", bindingRows()],
    ["ClusterRoleBinding.rbac.authorization.k8s.io", bindingRows()],
    ["HorizontalPodAutoscaler.autoscaling", [{ at: "spec.scaleTargetRef.name", to: byTypeMeta }]],
    ["VerticalPodAutoscaler.autoscaling.k8s.io", [{ at: "spec.targetRef.name", to: byTypeMeta }]],
    [INGRESS, ingressRows()],
    ["HTTPRoute.gateway.networking.k8s.io", routeRows()],
    ["GRPCRoute.gateway.networking.k8s.io", routeRows()],
    [ROLLOUT, rolloutRows()],
  ];
}
