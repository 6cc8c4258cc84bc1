// Writes to /status with their issues. One test gives them to check(), and another to a real server.
import { readFileSync } from "node:fs";
import { loadYaml } from "@kubekinds/yaml";

const labels = { app: "web" };
const template = { metadata: { labels }, spec: { containers: [{ name: "web", image: "web:1" }] } };
const workload = { selector: { matchLabels: labels }, template };
const object = (apiVersion, kind, spec?) => ({
  apiVersion,
  kind,
  metadata: { name: `status-${kind.toLowerCase()}` },
  spec,
});
const condition = {
  type: "Ready",
  status: "True",
  reason: "AllWell",
  message: "",
  lastTransitionTime: "2025-01-31T08:00:00Z",
};
const balanced = (...ingress) => ({ loadBalancer: { ingress } });
const ADDRESS = "status.loadBalancer.ingress[0]";

const count = { type: "integer", minimum: 0 };
const gadgetSchema = {
  type: "object",
  "x-kubernetes-validations": [{ rule: "!has(self.status) || self.status.ready <= self.spec.size" }],
  properties: {
    spec: { type: "object", required: ["size"], properties: { size: count } },
    status: {
      type: "object",
      required: ["ready"],
      properties: {
        ready: count,
        phase: { type: "string", enum: ["Up", "Down"], default: "Up" },
        restarts: { ...count, "x-kubernetes-validations": [{ rule: "self >= oldSelf" }] },
      },
    },
  },
};

export const GADGET_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "gadgets.status.example.com" },
  spec: {
    group: "status.example.com",
    scope: "Namespaced",
    names: { kind: "Gadget", plural: "gadgets" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        subresources: { status: {}, scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.ready" } },
        schema: { openAPIV3Schema: gadgetSchema },
      },
    ],
  },
};

const exampleOf = (group) =>
  loadYaml(readFileSync(new URL(`../../../tools/conformance/examples/${group}.yaml`, import.meta.url), "utf8"))[0];
const signingRequest = exampleOf("certificates-v1").spec;
const certificate = btoa(exampleOf("certificates-v1beta1").spec.trustBundle);
const startTime = "2030-01-02T03:04:05Z";
const said = (...types) => ({ conditions: types.map((type) => ({ type, status: "True" })) });
const ended = (exitCode) => ({ name: "web", state: { terminated: { exitCode } } });
const device = { driver: "gpu.example.com", pool: "node-1", device: "gpu-0" };
const allocated = (changes?) => ({ allocation: { devices: { results: [{ request: "gpu", ...device, ...changes }] } } });
const server = { apiServerID: "first", encodingVersion: "v1", decodableVersions: ["v1"] };

/** Each row is a status and its issues. A row with no issue is stored, so the rows after it are updates of it. */
export const STATUS_CASES: [object: ReturnType<typeof object>, rows: [status: object, ...issues: string[]][]][] = [
  [
    object("status.example.com/v1", "Gadget", { size: 3 }),
    [
      [{ ready: 3, restarts: 2 }],
      [{}, "required status.ready"],
      [{ ready: "3" }, "type status.ready"],
      [{ ready: 1, phase: "up" }, "enum status.phase"],
      [{ ready: 1, redy: 1 }, "unknown-field status.redy"],
      [{ ready: 4 }, "invalid"],
      [{ ready: -1 }, "range status.ready"],
      [{ ready: 1, restarts: 1 }, "invalid status.restarts"],
    ],
  ],
  [
    object("apps/v1", "Deployment", workload),
    [
      [{ replicas: 2, readyReplicas: 2, availableReplicas: 1, collisionCount: 1, conditions: [{}] }],
      [{ replicas: 1, updatedReplicas: 2, collisionCount: 1 }, "range status.updatedReplicas"],
      [{ replicas: 2, availableReplicas: 1, collisionCount: 1 }, "range status.availableReplicas"],
      [{ observedGeneration: -1, collisionCount: 1 }, "range status.observedGeneration"],
      [{}, "range status.collisionCount"],
      [{ replicas: "2" }, "type status.replicas"],
    ],
  ],
  [object("apps/v1", "StatefulSet", workload), [[{}], [{ currentReplicas: 1 }, "range status.currentReplicas"]]],
  [object("apps/v1", "ReplicaSet", workload), [[{ fullyLabeledReplicas: 1 }, "range status.fullyLabeledReplicas"]]],
  [object("apps/v1", "DaemonSet", workload), [[{ numberReady: 5 }], [{ numberReady: -1 }, "range status.numberReady"]]],
  [object("v1", "ReplicationController", { template }), [[{ readyReplicas: 1 }, "range status.readyReplicas"]]],
  [
    object("v1", "Service", { type: "LoadBalancer", ports: [{ port: 80 }] }),
    [
      [balanced({ ip: "192.0.2.1" }, { hostname: "lb.example.com" })],
      [balanced({ ip: "192.0.2" }), `invalid ${ADDRESS}.ip`],
      [balanced({ ipMode: "VIP" }), `forbidden ${ADDRESS}.ipMode`],
      [balanced({ ip: "192.0.2.1", ipMode: "Direct" }), `enum ${ADDRESS}.ipMode`],
    ],
  ],
  [
    { ...object("v1", "Service", { ports: [{ port: 80 }] }), metadata: { name: "status-internal" } },
    [[balanced({ ip: "192.0.2.1" }), "forbidden status.loadBalancer.ingress"]],
  ],
  [
    object("networking.k8s.io/v1", "Ingress", { rules: [{ host: "example.com" }] }),
    [[balanced({ hostname: "192.0.2.1" }), `invalid ${ADDRESS}.hostname`]],
  ],
  [object("v1", "Namespace"), [[{}], [{ phase: "Terminating" }, "enum status.phase"]]],
  [
    object("v1", "ResourceQuota", { hard: { "example.com/gpu": 1 } }),
    [[{ used: { cpu: "1500m" } }], [{ used: { pods: "1500m" } }, "invalid status.used.pods"]],
  ],
  [
    object("v1", "PersistentVolumeClaim", {
      accessModes: ["ReadWriteOnce"],
      resources: { requests: { storage: "1Gi" } },
    }),
    [
      [{ phase: "Anything", capacity: { storage: "1Gi" } }],
      [{ capacity: { storage: "-1" } }, "range status.capacity.storage"],
      [{ allocatedResources: { cpu: 1 } }, "invalid status.allocatedResources.cpu"],
      [{ allocatedResourceStatuses: { storage: "Done" } }, "enum status.allocatedResourceStatuses.storage"],
    ],
  ],
  [
    object("policy/v1", "PodDisruptionBudget", {}),
    [
      [{ conditions: [condition] }],
      [{ expectedPods: -1 }, "range status.expectedPods"],
      [{ conditions: [condition, condition] }, "duplicate status.conditions[1].type"],
      [{ conditions: [{ ...condition, reason: "all well" }] }, "invalid status.conditions[0].reason"],
      [{ conditions: [{ ...condition, status: "true" }] }, "enum status.conditions[0].status"],
      [
        { conditions: [{ ...condition, lastTransitionTime: null }] },
        "required status.conditions[0].lastTransitionTime",
      ],
    ],
  ],
  [
    object("autoscaling/v2", "HorizontalPodAutoscaler", {
      maxReplicas: 2,
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" },
    }),
    [[{ observedGeneration: -1 }], [{ desiredReplicas: -1 }, "range status.desiredReplicas"]],
  ],
  [
    object("flowcontrol.apiserver.k8s.io/v1", "FlowSchema", { priorityLevelConfiguration: { name: "catch-all" } }),
    [[{ conditions: [{ status: "True" }] }, "required status.conditions[0].type"]],
  ],
  [
    object("v1", "Pod", { ...template.spec, restartPolicy: "OnFailure" }),
    [
      [{ qosClass: "BestEffort", podIP: "10.1.0.7", containerStatuses: [ended(1)] }],
      [{ qosClass: "Burstable" }, "invalid status.qosClass"],
      [{ containerStatuses: [{ name: "web" }] }],
      [{ podIP: "10.1.0" }, "invalid status.podIPs[0]"],
      [{ podIP: "10.1.0.7", podIPs: [{ ip: "wrong" }] }],
      [{ podIPs: [{ ip: "10.1.0.7" }, { ip: "10.1.0.8" }] }, "invalid status.podIPs[1]"],
      [{ hostIPs: [{ ip: "192.0.2.1" }] }, "invalid status.hostIPs[0].ip"],
      [{ conditions: [{ type: "is ready" }] }, "invalid status.conditions[0].type"],
      [{ nominatedNodeName: "Node" }, "invalid status.nominatedNodeName"],
      [{ resourceClaimStatuses: [{ name: "gpu" }] }, "invalid status.resourceClaimStatuses[0].name"],
      [{ containerStatuses: [{ user: { linux: { uid: -1 } } }] }, "range status.containerStatuses[0].user.linux.uid"],
      [{ containerStatuses: [ended(0)] }],
      [{ containerStatuses: [{ name: "web" }] }, "forbidden status.containerStatuses[0].state"],
    ],
  ],
  [
    object("v1", "Node"),
    [
      [{ capacity: { pods: "1500m" } }, "invalid status.capacity.pods"],
      [{ addresses: [{ address: "a" }, { address: "a" }] }, "duplicate status.addresses[1]"],
    ],
  ],
  [
    object("batch/v1", "Job", {
      ...{ completionMode: "Indexed", completions: 4, backoffLimitPerIndex: 1 },
      template: { spec: { ...template.spec, restartPolicy: "Never" } },
    }),
    [
      [{ active: 1, ready: 2 }, "invalid status.ready"],
      [{ completedIndexes: "4" }, "invalid status.completedIndexes"],
      [{ completedIndexes: "0-2", failedIndexes: "2" }, "invalid status.failedIndexes"],
      [
        { uncountedTerminatedPods: { succeeded: ["a"], failed: ["a"] } },
        "duplicate status.uncountedTerminatedPods.failed[0]",
      ],
      [said("FailureTarget", "Failed"), "required status.startTime"],
      [{ startTime, failed: 1, completedIndexes: "0-1", failedIndexes: "2" }],
      [{ failed: 1 }, "required status.startTime"],
      [{ startTime }, "range status.failed"],
      [{ startTime, failed: 1, completionTime: startTime }, "invalid status.completionTime"],
      [{ startTime, failed: 1, ...said("Failed") }, "invalid status.conditions"],
      [{ startTime, failed: 1, ...said("SuccessCriteriaMet", "Complete") }, "required status.completionTime"],
      [{ startTime, failed: 1, active: 1, ...said("FailureTarget", "Failed") }, "invalid status.active"],
      [{ startTime, failed: 1, ...said("FailureTarget", "Failed") }],
      [{ startTime, failed: 1, ...said("FailureTarget") }, "invalid status.conditions"],
    ],
  ],
  [
    object("certificates.k8s.io/v1", "CertificateSigningRequest", signingRequest),
    [
      [{ certificate: btoa("text") }, "invalid status.certificate"],
      [{ certificate: signingRequest.request }, "invalid status.certificate"],
      [{ conditions: [{ type: "Failed", status: "False" }] }, "enum status.conditions[0].status"],
      [{ certificate, ...said("Failed") }],
      [{ certificate }, "forbidden status.conditions"],
      [said("Failed"), "forbidden status.certificate"],
    ],
  ],
  [
    object("certificates.k8s.io/v1alpha1", "PodCertificateRequest", exampleOf("certificates-v1alpha1").spec),
    [
      [{ notAfter: startTime }, "forbidden status"],
      [{ conditions: [condition] }, "enum status.conditions[0].type"],
      [{ conditions: [{ ...condition, type: "Denied" }], notAfter: startTime }, "forbidden status.notAfter"],
      [{ conditions: [{ ...condition, type: "Denied" }] }],
      [{ conditions: [{ ...condition, type: "Failed" }] }, "forbidden status"],
    ],
  ],
  [
    object("resource.k8s.io/v1", "ResourceClaim", {
      devices: { requests: [{ name: "gpu", exactly: { deviceClassName: "gpu" } }] },
    }),
    [
      [{ reservedFor: [{ resource: "pods", name: "web", uid: "a" }] }, "forbidden status.reservedFor"],
      [allocated({ request: "disk" }), "invalid status.allocation.devices.results[0].request"],
      [{ devices: [device] }, "invalid status.devices[0]"],
      [
        { ...allocated(), devices: [{ ...device, networkData: { ips: ["192.0.2.5"] } }] },
        "invalid status.devices[0].networkData.ips[0]",
      ],
      [{ ...allocated(), devices: [device] }],
      [allocated({ device: "gpu-1" }), "forbidden status.allocation"],
      [{ devices: [device] }],
    ],
  ],
  [
    object("storage.k8s.io/v1", "VolumeAttachment", {
      attacher: "disk.example.com",
      nodeName: "node-1",
      source: { persistentVolumeName: "disk" },
    }),
    [[{ attached: true }], [{ attachError: { message: "a".repeat(1025) } }, "too-long status.attachError.message"]],
  ],
  [
    object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", {
      matchConstraints: {
        resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
      },
      validations: [{ expression: "true" }],
    }),
    [
      [
        { typeChecking: { expressionWarnings: [{ fieldRef: "spec" }] } },
        "required status.typeChecking.expressionWarnings[0].warning",
      ],
    ],
  ],
  [
    { ...object("internal.apiserver.k8s.io/v1alpha1", "StorageVersion", {}), metadata: { name: "apps.deployments" } },
    [
      [{ storageVersions: [server], commonEncodingVersion: "v1" }],
      [{ storageVersions: [server] }, "invalid status.commonEncodingVersion"],
      [
        { storageVersions: [{ ...server, servedVersions: ["v2"] }], commonEncodingVersion: "v1" },
        "invalid status.storageVersions[0].servedVersions[0]",
      ],
    ],
  ],
  [
    object("storagemigration.k8s.io/v1alpha1", "StorageVersionMigration", {
      resource: { version: "v1", resource: "pods" },
    }),
    [
      [{ resourceVersion: "latest" }, "invalid status.resourceVersion"],
      [
        {
          resourceVersion: "7",
          conditions: [{ type: "Failed", status: "True", reason: "Gone", lastUpdateTime: startTime }],
        },
      ],
      [{ resourceVersion: "7" }, "invalid status.conditions"],
    ],
  ],
];
