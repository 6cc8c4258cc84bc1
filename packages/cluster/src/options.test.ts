import { NEWEST_RELEASE } from "@kubekinds/runtime/internal";
import { edited, summarize } from "@kubekinds/testing";
import { check, checkAll } from "kubekinds";
import { describe, expect, test } from "vitest";

const object = (apiVersion, kind, rest = {}) => ({ apiVersion, kind, metadata: { name: "web" }, ...rest });
const settings = object("v1", "ConfigMap");

describe("the names of feature gates", () => {
  test.each([
    [{ HPAScaleToZeo: true }, "1.34", /did you mean "HPAScaleToZero"/],
    [{ all: true }, "1.34", /not a known feature gate/],
    [{ CPUCFSQuotaPeriod: true }, "1.34", /not a known feature gate/],
    [{ constructor: true }, "1.34", /not a known feature gate/],
    [{ HPAScaleToZero: "false" }, "1.34", /must be true or false/],
    [{ EnvFiles: true }, "1.33", /came in Kubernetes 1\.34/],
    [{ JobManagedBy: false }, "1.35", /always on/],
  ])("%j is refused in %s", (featureGates, kubernetesVersion, message) => {
    expect(check(settings, { featureGates, kubernetesVersion })).toMatchObject([
      { code: "options", severity: "error", message: expect.stringMatching(message) },
    ]);
  });

  test("a gate that changes no verdict passes, and one that is not followed gives a warning", () => {
    expect(check(settings, { featureGates: { AtomicFIFO: true, SidecarContainers: true } })).toEqual([]);
    expect(summarize(check(settings, { featureGates: { SidecarContainers: false } }))).toEqual(["warning unchecked"]);
  });
});

describe("a gate changes the verdict", () => {
  const pod = object("v1", "Pod", { spec: { containers: [{ name: "web", image: "web:1" }] } });
  const target = { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 2 };
  const autoscaler = object("autoscaling/v2", "HorizontalPodAutoscaler", { spec: { ...target, minReplicas: 0 } });
  const queue = { type: "External", external: { metric: { name: "queue" }, target: { type: "Value", value: 1 } } };
  const set = object("apps/v1", "StatefulSet", {
    spec: { selector: { matchLabels: { a: "b" } }, template: { metadata: { labels: { a: "b" } }, spec: pod.spec } },
  });
  const CONTAINER = "spec.containers[0]";
  const withBundle = (bundle) => ({
    "spec.volumes": [{ name: "v", projected: { sources: [{ clusterTrustBundle: bundle }] } }],
  });
  const BUNDLE = "spec.volumes[0].projected.sources[0].clusterTrustBundle";

  test.each([
    ["HPAScaleToZero", autoscaler, { "spec.metrics": [queue] }, ["range spec.minReplicas"], []],
    ["HPAScaleToZero", autoscaler, {}, ["range spec.minReplicas"], ["required spec.metrics"]],
    [
      "RelaxedServiceNameValidation",
      object("v1", "Service"),
      { "metadata.name": "1st", "spec.clusterIP": "None" },
      ["invalid metadata.name"],
      [],
    ],
    [
      "StrictIPCIDRValidation",
      pod,
      { "spec.hostAliases": [{ ip: "10.0.0.01" }] },
      ["warning invalid spec.hostAliases[0].ip"],
      ["invalid spec.hostAliases[0].ip"],
    ],
    ["HostnameOverride", pod, { "spec.hostnameOverride": "Web" }, [], ["invalid spec.hostnameOverride"]],
    [
      "ContainerStopSignals",
      pod,
      { "spec.containers.0.lifecycle.stopSignal": "SIGINT" },
      [],
      [`forbidden ${CONTAINER}.lifecycle.stopSignal`],
    ],
    [
      "ClusterTrustBundleProjection",
      pod,
      withBundle({ path: "ca" }),
      [`warning unavailable ${BUNDLE}`],
      [`required ${BUNDLE}`],
    ],
    [
      "ImageVolume",
      pod,
      { "spec.volumes": [{ name: "v", image: {} }] },
      [],
      ["required spec.volumes[0].image.reference"],
    ],
    [
      "UserNamespacesHostNetworkSupport",
      pod,
      { "spec.hostUsers": false, "spec.hostNetwork": true },
      ["forbidden spec.hostNetwork"],
      [],
    ],
    [
      "TaintTolerationComparisonOperators",
      pod,
      { "spec.tolerations": [{ key: "a", operator: "Gt", value: "01" }] },
      ["unavailable spec.tolerations[0].operator"],
      ["invalid spec.tolerations[0].value"],
    ],
    [
      "MaxUnavailableStatefulSet",
      set,
      { "spec.updateStrategy.rollingUpdate.maxUnavailable": "0%" },
      [],
      ["range spec.updateStrategy.rollingUpdate.maxUnavailable"],
    ],
  ])("%s", (gate, base, edits, whenOff, whenOn) => {
    const issues = (isOn) =>
      summarize(check(edited(base, edits), { kubernetesVersion: "1.35", featureGates: { [gate]: isOn } }));
    expect([issues(false), issues(true)]).toEqual([whenOff, whenOn]);
  });
});

describe("a release newer than the newest shipped", () => {
  const options = { kubernetesVersion: `1.${NEWEST_RELEASE + 1}` };
  const NOTICE = "warning unchecked";

  test.each([
    [settings, []],
    [{ ...settings, novelty: 1 }, ["warning unknown-field novelty"]],
    [{ ...settings, data: 1 }, ["type data"]],
    [object("batch/v2", "Job"), ["warning unknown-kind apiVersion"]],
    [object("apps/v1", "Novelty"), ["warning unknown-kind apiVersion"]],
    [object("apps/v1", "Deploymnet"), ["unknown-kind kind"]],
    [object("v1", "Deployment"), ["unknown-kind apiVersion"]],
    [object("batch/v1beta1", "CronJob"), ["unavailable apiVersion"]],
    [object("example.com/v1", "Gadget"), ["unknown-kind apiVersion"]],
  ])("%j gives %j", (value, issues) => {
    expect(summarize(check(value, options))).toEqual([...issues, NOTICE].sort());
  });

  test("is noted once for many objects", () => {
    const items = [settings, object("v1", "Secret")];
    expect(summarize(check({ apiVersion: "v1", kind: "List", items }, options))).toEqual([NOTICE]);
    expect(checkAll(items, options).map(summarize)).toEqual([[NOTICE], []]);
  });

  test("may have gates that are not known yet", () => {
    expect(summarize(check(settings, { ...options, featureGates: { WhollyNewFeature: true } }))).toEqual([NOTICE]);
  });
});
