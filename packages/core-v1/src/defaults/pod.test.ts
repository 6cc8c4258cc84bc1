import { Pod, PodTemplate, ReplicationController } from "@kubekinds/core-v1/updates";
import { describe } from "vitest";
import { defaultsTable } from "../../../../test/support/defaults-table.js";

const spec = { containers: [{ name: "main", image: "web:1" }] };
const metadata = { name: "web", labels: { app: "web" } };
const C = "spec.containers.0";
const DIGEST = `sha256:${"0".repeat(64)}`;
const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/main";
const pulls = (image, policy) => [
  `pulls ${image} ${policy}`,
  { [`${C}.image`]: image },
  { [`${C}.imagePullPolicy`]: policy },
];
const spread = {
  maxSkew: 1,
  topologyKey: "zone",
  whenUnsatisfiable: "DoNotSchedule",
  labelSelector: {},
  matchLabelKeys: ["app", "absent"],
};

describe("a Pod", () =>
  defaultsTable(Pod, { apiVersion: "v1", kind: "Pod", metadata, spec }, [
    [
      "has the defaults of its spec",
      {},
      { "spec.dnsPolicy": "ClusterFirst", "spec.securityContext": {}, "spec.enableServiceLinks": true },
    ],
    [
      "takes an empty string as unset",
      { "spec.restartPolicy": "", "spec.hostname": "" },
      { "spec.restartPolicy": "Always", "spec.hostname": undefined },
    ],
    [
      "keeps the zero of a pointer, and no other",
      {
        "spec.terminationGracePeriodSeconds": 0,
        "spec.hostPID": false,
        [`${C}.livenessProbe`]: { exec: { command: ["true"] }, periodSeconds: 0 },
      },
      { "spec.terminationGracePeriodSeconds": 0, "spec.hostPID": undefined, [`${C}.livenessProbe.periodSeconds`]: 10 },
    ],
    pulls("web", "Always"),
    pulls("registry.example:5000/web", "Always"),
    pulls(`web:latest@${DIGEST}`, "Always"),
    pulls(`web@${DIGEST}`, "IfNotPresent"),
    pulls("web:1", "IfNotPresent"),
    pulls("Web:latest", "IfNotPresent"),
    [
      "requests its limits, in canonical form and rounded up to thousandths",
      { [`${C}.resources`]: { limits: { cpu: 0.0001, memory: "1024Mi" }, requests: { memory: "0.5Gi" } } },
      { [`${C}.resources`]: { limits: { cpu: "1m", memory: "1Gi" }, requests: { cpu: "1m", memory: "512Mi" } } },
    ],
    [
      "requests as a whole what its containers do",
      { "spec.resources.limits": { cpu: "2", memory: "1Gi" }, [`${C}.resources.limits.memory`]: "256Mi" },
      { "spec.resources.requests": { cpu: "2", memory: "256Mi" } },
    ],
    [
      "loses a gated field",
      { "spec.resources.limits.cpu": "2" },
      { "spec.resources": undefined },
      { kubernetesVersion: "1.33" },
    ],
    [
      "opens its ports on the host's network",
      { "spec.hostNetwork": true, [`${C}.ports`]: [{ containerPort: 80 }] },
      { [`${C}.ports`]: [{ containerPort: 80, hostPort: 80, protocol: "TCP" }] },
    ],
    [
      "has both names for its account",
      { "spec.serviceAccount": "old" },
      { "spec.serviceAccountName": "old", "spec.serviceAccount": "old" },
    ],
    [
      "takes a volume with no source as empty",
      { "spec.volumes": [{ name: "tmp" }] },
      { "spec.volumes": [{ name: "tmp", emptyDir: {} }] },
    ],
    [
      "has its procMount reset before 1.33",
      { [`${C}.securityContext.procMount`]: "Unmasked" },
      { [`${C}.securityContext`]: { procMount: "Default" } },
      { kubernetesVersion: "1.32" },
    ],
    [
      "loses a lifecycle that only a gated field was in",
      { [`${C}.lifecycle.stopSignal`]: "SIGINT" },
      { [`${C}.lifecycle`]: undefined },
    ],
    [
      "keeps only a sidecar's restart policy in 1.34",
      { [`${C}.restartPolicy`]: "Never", "spec.initContainers": [{ name: "proxy", restartPolicy: "Always" }] },
      { [`${C}.restartPolicy`]: undefined, "spec.initContainers.0.restartPolicy": "Always" },
      { kubernetesVersion: "1.34" },
    ],
    [
      "loses an image volume and its mounts before 1.35",
      {
        "spec.volumes": [{ name: "data", image: { reference: "data:1" } }],
        [`${C}.volumeMounts`]: [{ name: "data", mountPath: "/data" }],
      },
      { "spec.volumes": undefined, [`${C}.volumeMounts`]: undefined },
      { kubernetesVersion: "1.34" },
    ],
    [
      "spreads by its own labels",
      { "spec.topologySpreadConstraints": [spread] },
      {
        "spec.topologySpreadConstraints.0.labelSelector": {
          matchExpressions: [{ key: "app", operator: "In", values: ["web"] }],
        },
      },
    ],
    [
      "did not before 1.34",
      { "spec.topologySpreadConstraints": [spread] },
      { "spec.topologySpreadConstraints.0.labelSelector": {} },
      { kubernetesVersion: "1.33" },
    ],
    [
      "had its AppArmor profile as an annotation too",
      { "spec.securityContext.appArmorProfile.type": "Unconfined" },
      { "metadata.annotations": { [APP_ARMOR]: "unconfined" } },
      { kubernetesVersion: "1.33" },
    ],
    [
      "has its AppArmor annotation as a field",
      { "metadata.annotations": { [APP_ARMOR]: "localhost/strict" } },
      { [`${C}.securityContext`]: { appArmorProfile: { type: "Localhost", localhostProfile: "strict" } } },
    ],
  ]));

describe("a template", () =>
  defaultsTable(PodTemplate, { apiVersion: "v1", kind: "PodTemplate", metadata, template: { spec } }, [
    [
      "lacks the defaults that only a Pod gets",
      { [`template.${C}.resources.limits.cpu`]: 1 },
      { [`template.${C}.resources`]: { limits: { cpu: "1" } }, "template.spec.enableServiceLinks": undefined },
    ],
  ]));

describe("a ReplicationController", () =>
  defaultsTable(
    ReplicationController,
    {
      apiVersion: "v1",
      kind: "ReplicationController",
      metadata: { name: "web" },
      spec: { template: { metadata, spec } },
    },
    [
      [
        "takes its template's labels",
        {},
        { "metadata.labels": { app: "web" }, "spec.selector": { app: "web" }, "spec.replicas": 1 },
      ],
    ],
  ));
