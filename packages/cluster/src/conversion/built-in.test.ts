import { describe, expect, test } from "vitest";
import { convertBuiltIn } from "./built-in.js";

const metadata = { name: "a" };

/** The two objects are each other's conversion. */
function expectPair(first, second, release = 34) {
  expect(convertBuiltIn(first, second.apiVersion, release)).toEqual(second);
  expect(convertBuiltIn(second, first.apiVersion, release)).toEqual(first);
}

describe("a HorizontalPodAutoscaler", () => {
  const autoscaler = (version, rest, annotations?) => ({
    apiVersion: `autoscaling/${version}`,
    kind: "HorizontalPodAutoscaler",
    metadata: {
      ...metadata,
      annotations:
        annotations &&
        Object.fromEntries(
          Object.entries(annotations).map(([name, text]) => [`autoscaling.alpha.kubernetes.io/${name}`, text]),
        ),
    },
    ...rest,
  });
  const cpu = (averageUtilization) => ({
    type: "Resource",
    resource: { name: "cpu", target: { type: "Utilization", averageUtilization } },
  });
  const specOf = (annotations, release = 34) =>
    convertBuiltIn(autoscaler("v1", {}, annotations), "autoscaling/v2", release).spec;

  test("keeps in annotations, as Go writes them, what v1 has no field for", () => {
    const metric = { name: "queue", selector: { matchLabels: { 9: "b", 10: "a" } } };
    const spec = {
      metrics: [{ type: "External", external: { metric, target: { type: "Value", value: "5" } } }, cpu(50)],
      behavior: { scaleUp: { selectPolicy: "Max", policies: [{ type: "Pods", value: 4, periodSeconds: 15 }] } },
    };
    const status = {
      currentMetrics: [
        { type: "Resource", resource: { name: "cpu", current: { averageUtilization: 0, averageValue: "1m" } } },
      ],
      conditions: [{ type: "AbleToScale", status: "True", message: "1 < 2" }],
    };
    const annotations = {
      metrics:
        '[{"type":"External","external":{"metricName":"queue","metricSelector":{"matchLabels":{"10":"a","9":"b"}},"targetValue":"5"}}]',
      behavior:
        '{"ScaleUp":{"StabilizationWindowSeconds":null,"SelectPolicy":"Max","Policies":[{"Type":"Pods","Value":4,"PeriodSeconds":15}],"Tolerance":null},"ScaleDown":null}',
      "current-metrics":
        '[{"type":"Resource","resource":{"name":"cpu","currentAverageUtilization":0,"currentAverageValue":"1m"}}]',
      conditions: '[{"type":"AbleToScale","status":"True","lastTransitionTime":null,"message":"1 \\u003c 2"}]',
    };
    const flat = { spec: { targetCPUUtilizationPercentage: 50 }, status: { currentCPUUtilizationPercentage: 0 } };
    expectPair(autoscaler("v2", { spec, status }), autoscaler("v1", flat, annotations));
  });

  test.each(["[", "{}", '[{"type":1}]', '[{"pods":{"targetAverageValue":"many"}}]', "[]"])(
    "targets CPU if its other metrics are %s",
    (metrics) => expect(specOf({ metrics })).toEqual({ metrics: [cpu(80)] }),
  );

  test("reads names in any case", () => {
    expect(specOf({ behavior: '{"scaledown":{"SELECTPOLICY":"Min"}}' }).behavior).toEqual({
      scaleDown: { selectPolicy: "Min", policies: [] },
    });
  });

  test("gains a zero value beside an object's average before 1.36", () => {
    const metrics = '[{"type":"Object","object":{"averageValue":"2"}}]';
    expect([35, 36].map((release) => specOf({ metrics }, release).metrics[0].object.target.value)).toEqual([
      "0",
      undefined,
    ]);
  });

  test("loses those annotations in v2", () => {
    expect(convertBuiltIn(autoscaler("v2", {}, { metrics: "[]" }), "autoscaling/v2", 34).metadata).toStrictEqual(
      metadata,
    );
  });
});

test("an Event has other names in its own group", () => {
  const event = { kind: "Event", metadata, reason: "Pulled" };
  expectPair(
    { ...event, apiVersion: "v1", involvedObject: { name: "web" }, message: "done", count: 2 },
    { ...event, apiVersion: "events.k8s.io/v1", regarding: { name: "web" }, note: "done", deprecatedCount: 2 },
  );
});

test("requests and devices are nested differently before v1beta2", () => {
  const object = (kind, version, spec) => ({ apiVersion: `resource.k8s.io/${version}`, kind, metadata, spec });
  const alternatives = { name: "b", firstAvailable: [{ name: "c" }] };
  const claim = (version, request) =>
    object("ResourceClaim", version, { devices: { requests: [request, alternatives] } });
  expectPair(
    claim("v1", { name: "a", exactly: { deviceClassName: "gpu" } }),
    claim("v1beta1", { name: "a", deviceClassName: "gpu" }),
  );
  const slice = (version, device) => object("ResourceSlice", version, { devices: [{ name: "a", ...device }] });
  const capacity = { memory: { value: "1Gi" } };
  expectPair(slice("v1beta2", { capacity }), slice("v1beta1", { basic: { capacity } }));
  expectPair(slice("v1beta2", { capacity }), slice("v1alpha3", { basic: { capacity: { memory: "1Gi" } } }), 33);
});

test("a priority level with no shares is annotated in v1beta3", () => {
  const level = { kind: "PriorityLevelConfiguration", spec: { limited: { nominalConcurrencyShares: 0 } } };
  const annotations = { "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares": "" };
  expectPair(
    { ...level, apiVersion: "flowcontrol.apiserver.k8s.io/v1", metadata },
    { ...level, apiVersion: "flowcontrol.apiserver.k8s.io/v1beta3", metadata: { ...metadata, annotations } },
    31,
  );
});
