// Writes to /status with their issues. One test gives them to check(), and another to a real server.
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
        subresources: { status: {} },
        schema: { openAPIV3Schema: gadgetSchema },
      },
    ],
  },
};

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
];
