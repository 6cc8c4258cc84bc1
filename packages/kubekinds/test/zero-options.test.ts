import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
import { DeploymentConfig } from "@kubekinds/openshift-apps";
import { edited, summarize } from "@kubekinds/testing";
import { describe, expect, test } from "vitest";

const labels = { app: "web" };
const main = { name: "web", image: "web:1" };
const SPECS = new Map([
  [Deployment, { selector: { matchLabels: labels } }],
  [Rollout, { selector: { matchLabels: labels }, strategy: { canary: {} } }],
  [DeploymentConfig, {}],
]);

function issuesOf(type, edits, options?) {
  const template = { metadata: { labels }, spec: edited({ containers: [main] }, edits) };
  const workload = new type({ metadata: { name: "web" }, spec: { ...SPECS.get(type), template } });
  return summarize(type.check(workload, options)).map((issue) => issue.replace("spec.template.spec.", ""));
}

const spread = { maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "DoNotSchedule" };
const resizePolicy = [{ resourceName: "cpu", restartPolicy: "NotRequired" }];

describe("what a cluster accepts, and both Argo and OpenShift refuse", () => {
  test.each([
    [{ "containers.0.env": [{ name: "Log:Level" }] }, "invalid containers[0].env[0].name"],
    [{ "containers.0.lifecycle.preStop.sleep": { seconds: 0 } }, "range containers[0].lifecycle.preStop.sleep"],
    [{ "dnsConfig.searches": ["_a.example"] }, "invalid dnsConfig.searches[0]"],
    [{ "containers.0.restartPolicy": "Always" }, "forbidden containers[0].restartPolicy"],
    [{ initContainers: [{ ...main, name: "init", restartPolicy: "Never" }] }, "enum initContainers[0].restartPolicy"],
    [
      { initContainers: [{ ...main, name: "init", restartPolicy: "Always", resizePolicy }] },
      "forbidden initContainers[0].resizePolicy",
    ],
    [
      { topologySpreadConstraints: [{ ...spread, labelSelector: { matchLabels: labels }, matchLabelKeys: ["app"] }] },
      "duplicate topologySpreadConstraints[0].matchLabelKeys[0]",
    ],
    [{ "containers.0.lifecycle.stopSignal": "SIGINT" }, "forbidden containers[0].lifecycle.stopSignal"],
    [
      { volumes: [{ name: "v", emptyDir: {}, image: { reference: "a" } }] },
      "forbidden volumes[0].image",
      { kubernetesVersion: "1.34" },
    ],
    [
      { tolerations: [{ key: "a", operator: "Gt", value: "1" }] },
      "enum tolerations[0].operator",
      { featureGates: { TaintTolerationComparisonOperators: true } },
    ],
  ])("%j", (edits, issue, options?) => {
    expect(issuesOf(Deployment, edits, options)).toEqual([]);
    expect(issuesOf(DeploymentConfig, edits, options)).toEqual([issue]);
    expect(issuesOf(Rollout, edits, options)).toEqual([`controller ${issue}`]);
  });
});

describe("what only Argo refuses", () => {
  test.each([
    [
      {
        "containers.0.securityContext.privileged": true,
        "containers.0.volumeMounts": [{ name: "v", mountPath: "/v", mountPropagation: "Bidirectional" }],
        volumes: [{ name: "v" }],
      },
      "containers[0].volumeMounts[0].mountPropagation",
    ],
    [
      { hostUsers: false, "containers.0.securityContext.procMount": "Unmasked" },
      "containers[0].securityContext.procMount",
    ],
    [
      { hostNetwork: true, "securityContext.windowsOptions.hostProcess": true },
      "securityContext.windowsOptions.hostProcess",
    ],
    [{ volumes: [{ name: "v", azureDisk: { diskName: "d", diskURI: "https://a/d" } }] }, "volumes[0].azureDisk"],
  ])("%j", (edits, field) => {
    expect(issuesOf(Deployment, edits)).toEqual([]);
    expect(issuesOf(DeploymentConfig, edits)).toEqual([]);
    expect(issuesOf(Rollout, edits)).toEqual([`controller forbidden ${field}`]);
  });
});

test("OpenShift stores a seLinuxChangePolicy that the cluster refuses in a pod", () => {
  const edits = { "securityContext.seLinuxChangePolicy": "MountOption" };
  expect(issuesOf(Deployment, edits)).toEqual(["enum securityContext.seLinuxChangePolicy"]);
  expect(issuesOf(DeploymentConfig, edits)).toEqual(["warning controller enum securityContext.seLinuxChangePolicy"]);
  expect(issuesOf(DeploymentConfig, edits, { featureGates: { SELinuxMount: true } })).toEqual([]);
});
