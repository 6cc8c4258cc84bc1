import { edited } from "@kubekinds/testing";
import { expect, test } from "vitest";
import {
  deployment,
  firstOf,
  namespace,
  object,
  pod,
  rollout,
  statefulSet,
  workloadSpec,
} from "../../../../kubekinds/test/set-objects.js";

const C = "spec.containers.0";
const OWN = `${C}.securityContext`;
const SHARED = "spec.securityContext";

const hardened = pod({
  [SHARED]: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
  [OWN]: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
});

function denials(object, level, version = "latest", options = {}) {
  const issues = firstOf([object, namespace({ enforce: level, "enforce-version": version })], options);
  return issues.filter((issue) => issue.startsWith("denied")).map((issue) => issue.slice(7).replace(/\[(\d)]/g, ".$1"));
}

test("a plain pod is baseline, and lacks four things for restricted", () => {
  expect(denials(pod(), "baseline")).toEqual([]);
  expect(denials(hardened, "restricted")).toEqual([]);
  expect(denials(pod(), "restricted")).toEqual(
    ["allowPrivilegeEscalation", "capabilities.drop", "runAsNonRoot", "seccompProfile.type"].map(
      (field) => `${OWN}.${field}`,
    ),
  );
});

// The level that first refuses the value, the first version that does, and the field where it differs from the edit.
test.each([
  ["baseline", 0, "spec.hostNetwork", true],
  ["baseline", 0, "spec.hostIPC", true],
  ["baseline", 0, `${OWN}.privileged`, true],
  ["baseline", 0, `${OWN}.capabilities.add.0`, "NET_RAW"],
  ["baseline", 0, `${OWN}.procMount`, "Unmasked"],
  ["baseline", 0, `${OWN}.appArmorProfile.type`, "Unconfined"],
  ["baseline", 0, `${OWN}.seLinuxOptions.type`, "spc_t"],
  ["baseline", 0, `${SHARED}.seLinuxOptions.user`, "root"],
  ["baseline", 0, `${SHARED}.windowsOptions.hostProcess`, true],
  ["baseline", 0, `${SHARED}.sysctls.0.name`, "kernel.shmmax"],
  ["baseline", 0, `${C}.ports.0`, { containerPort: 80, hostPort: 80 }, ".hostPort"],
  ["baseline", 0, "spec.volumes.0", { name: "a", hostPath: { path: "/" } }, ".hostPath"],
  [
    "baseline",
    0,
    "spec.initContainers.0",
    { ...hardened.spec.containers[0], name: "a", ports: [{ containerPort: 1, hostPort: 1 }] },
    ".ports.0.hostPort",
  ],
  ["baseline", 19, `${SHARED}.seccompProfile.type`, "Unconfined"],
  ["baseline", 34, `${C}.lifecycle.preStop.httpGet`, { port: 80, host: "db" }, ".host"],
  ["baseline", 34, `${C}.startupProbe.tcpSocket`, { port: 80, host: "db" }, ".host"],
  ["restricted", 0, "spec.volumes.0", { name: "a", nfs: { server: "a", path: "/" } }, ".nfs"],
  ["restricted", 0, `${SHARED}.runAsNonRoot`, false],
  ["restricted", 0, `${OWN}.runAsNonRoot`, false],
  ["restricted", 8, `${OWN}.allowPrivilegeEscalation`, true],
  ["restricted", 22, `${OWN}.capabilities.add.0`, "CHOWN"],
  ["restricted", 22, `${OWN}.capabilities.drop`, ["all"]],
  ["restricted", 23, `${OWN}.runAsUser`, 0],
])("%s refuses from v1.%i: %s = %j", (level, since, field, value, below = "") => {
  const object = edited(hardened, { [field]: value });
  expect(denials(object, level, `v1.${since}`)).toEqual([field + below]);
  expect(denials(object, "restricted")).toEqual([field + below]);
  expect(denials(object, level === "baseline" ? "privileged" : "baseline")).toEqual([]);
  if (since > 0) expect(denials(object, level, `v1.${since - 1}`)).toEqual([]);
});

test.each([
  ["baseline", 19, { "metadata.annotations": { "seccomp.security.alpha.kubernetes.io/pod": "unconfined" } }],
  ["baseline", 27, { [`${SHARED}.sysctls.0.name`]: "net.ipv4.ip_local_reserved_ports" }],
  ["baseline", 31, { [`${OWN}.seLinuxOptions.type`]: "container_engine_t" }],
  ["baseline", 32, { [`${SHARED}.sysctls.0.name`]: "net.ipv4.tcp_rmem" }],
  ["baseline", 35, { "spec.hostUsers": false, [`${OWN}.procMount`]: "Unmasked" }],
  ["restricted", 25, { "spec.os.name": "windows", [SHARED]: { runAsNonRoot: true }, [OWN]: undefined }],
  ["restricted", 35, { "spec.hostUsers": false, [`${SHARED}.runAsNonRoot`]: false, [`${OWN}.runAsUser`]: 0 }],
])("%s allows from v1.%i: %j", (level, since, edits) => {
  expect(denials(edited(hardened, edits), level, `v1.${since - 1}`)).not.toEqual([]);
  expect(denials(edited(hardened, edits), level, `v1.${since}`)).toEqual([]);
});

test("a server knows no version after its own, and never sees a field that a gate drops", () => {
  const probing = pod({ [`${C}.startupProbe.tcpSocket`]: { port: 80, host: "db" } });
  expect(denials(probing, "baseline", "v1.34", { kubernetesVersion: "1.33" })).toEqual([]);
  expect(
    denials(pod({ [`${OWN}.procMount`]: "Unmasked" }), "baseline", "latest", { kubernetesVersion: "1.32" }),
  ).toEqual([]);
});

test("a release after the newest allows what its standard does", () => {
  const tuned = pod({ [`${SHARED}.sysctls.0`]: { name: "net.ipv4.tcp_notsent_lowat", value: "1" } });
  const counts = ["1.36", "1.37"].map(
    (kubernetesVersion) => denials(tuned, "baseline", "latest", { kubernetesVersion }).length,
  );
  expect(counts).toEqual([1, 0]);
});

const ON_HOST = { "spec.template.spec.hostPID": true };
const enforced = namespace({ enforce: "baseline" });

test.each([
  deployment("web", ON_HOST),
  statefulSet(ON_HOST),
  rollout({ canary: {} }, ON_HOST),
  object(
    "apps.openshift.io/v1",
    "DeploymentConfig",
    "web",
    { spec: { ...workloadSpec("web"), selector: { app: "web" } } },
    ON_HOST,
  ),
])("a $kind is stored, and its pods are refused", (workload) => {
  expect(firstOf([workload, enforced]).filter((issue) => !issue.includes("deprecated"))).toEqual([
    "controller denied spec.template.spec.hostPID",
  ]);
});

test("a PodTemplate gets a warning, and a Rollout that takes its pods from it an error", () => {
  const template = object(
    "v1",
    "PodTemplate",
    "web",
    { template: workloadSpec("web").template },
    { "template.spec.hostPID": true },
  );
  const workloadRef = { apiVersion: "v1", kind: "PodTemplate", name: "web" };
  const borrower = rollout({ canary: {} }, { "spec.template": undefined, "spec.workloadRef": workloadRef });
  expect(firstOf([template, enforced])).toEqual(["warning denied template.spec.hostPID"]);
  expect(firstOf([borrower, template, enforced])).toEqual(["controller denied spec.workloadRef"]);
});

test("a claim template takes the place of a StatefulSet's volume", () => {
  const volumes = [{ name: "data", hostPath: { path: "/" } }];
  expect(firstOf([statefulSet({ "spec.template.spec.volumes": volumes }), enforced]).join()).not.toContain("denied");
});

test("warn gives a warning for what enforce lets pass, and audit nothing", () => {
  const object = edited(hardened, { "spec.hostPID": true, [`${OWN}.runAsUser`]: 0 });
  expect(firstOf([object, namespace({ enforce: "baseline", warn: "restricted" })])).toEqual([
    "denied spec.hostPID",
    "warning denied spec.containers[0].securityContext.runAsUser",
  ]);
  expect(firstOf([object, namespace({ audit: "restricted" })])).toEqual([]);
});

test("the option holds where no label does", () => {
  const object = pod({ "spec.hostPID": true });
  expect(firstOf([object], { podSecurity: "baseline:v1.30" })).toEqual(["denied spec.hostPID"]);
  expect(firstOf([object, namespace({ enforce: "privileged" })], { podSecurity: "baseline" })).toEqual([]);
});

test("a misspelt level refuses the Namespace, and counts as restricted where the cluster has it", () => {
  const misspelt = namespace({ enforce: "basline" });
  expect(firstOf([misspelt])).toEqual(['enum metadata.labels["pod-security.kubernetes.io/enforce"]']);
  expect(firstOf([pod(), misspelt])).toEqual([]);
  expect(firstOf([pod()], { context: [misspelt] })).toHaveLength(4);
});

test("a running Pod is looked at again only if an image changes", () => {
  const running = pod({ "spec.hostPID": true });
  const after = (edits) => firstOf([edited(running, edits), enforced], { previous: [running] });
  expect(after({ "metadata.labels.a": "b" })).toEqual([]);
  expect(after({ [`${C}.image`]: "shop:2" })).toEqual(["denied spec.hostPID"]);
});
