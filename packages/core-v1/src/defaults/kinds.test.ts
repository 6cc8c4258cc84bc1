import { LimitRange, Namespace, PersistentVolumeClaim, Secret, Service } from "@kubekinds/core-v1/updates";
import { describe } from "vitest";
import { defaultsTable } from "../../../../test/support/defaults-table.js";

const object = (kind, fields = {}) => ({ apiVersion: "v1", kind, metadata: { name: "a" }, ...fields });

describe("a Service", () =>
  defaultsTable(Service, object("Service", { spec: { ports: [{ port: 80 }] } }), [
    [
      "has nothing that a cluster allocates",
      {},
      {
        spec: {
          ports: [{ port: 80, targetPort: 80, protocol: "TCP" }],
          type: "ClusterIP",
          sessionAffinity: "None",
          internalTrafficPolicy: "Cluster",
        },
      },
    ],
    [
      "has the defaults of its type",
      { "spec.type": "LoadBalancer" },
      { "spec.externalTrafficPolicy": "Cluster", "spec.allocateLoadBalancerNodePorts": true },
    ],
    [
      "has no traffic policy for an external name",
      { "spec.type": "ExternalName", "spec.internalTrafficPolicy": "Local" },
      { "spec.internalTrafficPolicy": undefined },
    ],
    [
      "times its affinity out",
      { "spec.sessionAffinity": "ClientIP" },
      { "spec.sessionAffinityConfig": { clientIP: { timeoutSeconds: 10800 } } },
    ],
  ]));

describe("a Secret", () =>
  defaultsTable(Secret, object("Secret"), [
    [
      "folds stringData into data, as UTF-8",
      { data: { a: "b2xk", b: "a2Vw\ndA==" }, stringData: { a: "né", empty: "" } },
      { data: { a: "bsOp", b: "a2VwdA==", empty: "" }, stringData: undefined, type: "Opaque" },
    ],
    ["has no data that is empty", { stringData: {} }, { data: undefined }],
  ]));

describe("a PersistentVolumeClaim", () => {
  const clone = { kind: "PersistentVolumeClaim", name: "origin" };
  defaultsTable(PersistentVolumeClaim, object("PersistentVolumeClaim"), [
    [
      "keeps an empty class, which means none",
      { "spec.storageClassName": "" },
      { "spec.storageClassName": "", "spec.volumeMode": "Filesystem" },
    ],
    [
      "loses a gated class",
      { "spec.volumeAttributesClassName": "fast" },
      { "spec.volumeAttributesClassName": undefined },
      { kubernetesVersion: "1.33" },
    ],
    ["has its source in both fields", { "spec.dataSource": clone }, { "spec.dataSourceRef": clone }],
    [
      "loses a source that dataSource cannot name",
      { "spec.dataSource": { ...clone, kind: "Backup" } },
      { "spec.dataSource": undefined },
    ],
  ]);
});

describe("a Namespace", () =>
  defaultsTable(Namespace, object("Namespace"), [
    [
      "is labelled with its name, and is in no namespace",
      { "metadata.namespace": "other" },
      { metadata: { name: "a", labels: { "kubernetes.io/metadata.name": "a" } }, "spec.finalizers": ["kubernetes"] },
    ],
  ]));

describe("a LimitRange", () =>
  defaultsTable(LimitRange, object("LimitRange"), [
    [
      "takes a container's defaults from its bounds",
      { "spec.limits": [{ type: "Container", max: { cpu: 2 }, min: { cpu: 1, memory: "1Mi" } }] },
      { "spec.limits.0.default": { cpu: "2" }, "spec.limits.0.defaultRequest": { cpu: "2", memory: "1Mi" } },
    ],
  ]));
