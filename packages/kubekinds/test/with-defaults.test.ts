import { ConfigMap } from "@kubekinds/core-v1";
import { ValidationError, withDefaults } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, test } from "vitest";

const lease = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: { name: "a" } };

test("leaves out what the server chooses, and writes times in UTC", () => {
  const metadata = { name: "a", uid: "1", resourceVersion: "2", creationTimestamp: null, labels: {} };
  expect(withDefaults({ ...lease, metadata, spec: { renewTime: "2025-01-31T09:00:00.000001+01:00" } })).toStrictEqual({
    ...lease,
    spec: { renewTime: "2025-01-31T08:00:00.000001Z" },
  });
});

test("keeps the first of the owners that are the same", () => {
  const [owner, other] = ["1", "2"].map((uid) => ({ apiVersion: "v1", kind: "Pod", name: "a", uid }));
  const ownerReferences = [owner, other, { uid: "1", ...owner }];
  expect(withDefaults({ ...lease, metadata: { ownerReferences } }).metadata.ownerReferences).toEqual([owner, other]);
});

test("returns plain data that shares nothing with an instance", () => {
  const map = new ConfigMap({ metadata: { name: "a" }, data: JSON.parse('{"__proto__": "kept", "empty": ""}') });
  const stored = withDefaults(map);
  expect(Object.getPrototypeOf(stored)).toBe(Object.prototype);
  expect(Object.entries(stored.data)).toEqual(Object.entries(map.data));
  expect(stored.data).not.toBe(map.data);
});

test("shares no default between results", () => {
  const scaler = { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", spec: { behavior: {} } };
  const first = withDefaults(scaler);
  first.spec.behavior.scaleUp.policies.length = first.spec.metrics.length = 0;
  expect(withDefaults(scaler).spec).toMatchObject({
    metrics: [{ type: "Resource" }],
    behavior: { scaleUp: { policies: [{ value: 4 }, { value: 100 }] } },
  });
});

test("drops unknown fields, and fills in the items of a List", () => {
  const list = { apiVersion: "v1", kind: "SecretList", items: [{ metadata: { name: "a" }, typo: 1 }] };
  const items = [{ apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, type: "Opaque" }];
  expect(withDefaults(list)).toStrictEqual({ ...list, items });
  expect(withDefaults({ ...list, kind: "List", items: [{ ...items[0], type: "" }] }).items).toStrictEqual(items);
});

const cycle = { apiVersion: "v1", kind: "List", items: [] as unknown[] };
cycle.items.push(cycle);

test.each([
  ["a wrong type", { ...lease, spec: { holderIdentity: 1 } }, {}, /spec\.holderIdentity/],
  ["an unknown kind", { ...lease, kind: "Leese" }, {}, /Lease/],
  ["what is no object", "text", {}, /an object/],
  ["an unknown release", lease, { kubernetesVersion: "latest" }, /kubernetesVersion/],
  ["a List that holds itself", cycle, {}, /nested/],
])("refuses %s", (_, value, options, message) => {
  expect(() => withDefaults(value, options)).toThrow(ValidationError);
  expect(() => withDefaults(value, options)).toThrow(message);
});

describe("a custom resource", () => {
  const rule = {
    type: "object",
    properties: { weight: { type: "integer", default: 1 }, note: { type: "string", nullable: true } },
  };
  const spec = {
    type: "object",
    default: {},
    properties: { size: { type: "integer", default: 3 }, rules: { type: "array", items: rule } },
  };
  const status = { type: "object", properties: { phase: { type: "string", default: "New" } } };
  const crd = (subresources) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [
        {
          name: "v1",
          served: true,
          storage: true,
          subresources,
          schema: { openAPIV3Schema: { type: "object", properties: { spec, status } } },
        },
      ],
    },
  });
  const widget = { apiVersion: "example.com/v1", kind: "Widget", metadata: { generateName: "w-", namespace: "shop" } };

  test("gets its CRD's defaults, and is pruned", async () => {
    const kinds = await compileCrds([crd({ status: {} })]);
    expect(withDefaults(widget, { kinds })).toStrictEqual({ ...widget, spec: { size: 3 } });
    const given = { ...widget, spec: { size: 0, typo: 1, rules: [{ weight: null, note: null }] }, status: {} };
    expect(withDefaults(given, { kinds })).toStrictEqual({
      ...widget,
      spec: { size: 0, rules: [{ weight: 1, note: null }] },
    });
  });

  test("keeps a status that is no subresource", async () => {
    const kinds = await compileCrds([crd(undefined)]);
    expect(withDefaults({ ...widget, status: {} }, { kinds }).status).toEqual({ phase: "New" });
  });

  test("has none of the defaults of a pod template that it inlines", () => {
    const template = {
      spec: { containers: [{ name: "main", ports: [{ containerPort: 80 }], resources: { limits: { cpu: "0.5" } } }] },
    };
    const { spec } = withDefaults({
      apiVersion: "argoproj.io/v1alpha1",
      kind: "Rollout",
      metadata: { name: "a" },
      spec: { template },
    });
    expect(spec.template.spec).toStrictEqual({
      containers: [{ ...template.spec.containers[0], ports: [{ containerPort: 80, protocol: "TCP" }] }],
    });
  });
});
