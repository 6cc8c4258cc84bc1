import { SecurityContextConstraints } from "@kubekinds/openshift-security";
import { ruleTable } from "@kubekinds/testing";

const constraints = {
  apiVersion: "security.openshift.io/v1",
  kind: "SecurityContextConstraints",
  metadata: { name: "agents" },
  runAsUser: { type: "RunAsAny" },
  seLinuxContext: { type: "MustRunAs" },
  priority: null,
};
const drop = { requiredDropCapabilities: ["KILL"] };
const sysctls = (allowedUnsafeSysctls, forbiddenSysctls) => ({ allowedUnsafeSysctls, forbiddenSysctls });

ruleTable(SecurityContextConstraints, constraints, [
  ["no user strategy", { runAsUser: undefined }, ["required runAsUser"]],
  ["a range for SELinux", { "seLinuxContext.type": "MustRunAsRange" }, ["enum seLinuxContext.type"]],
  ["a range backwards", { "fsGroup.ranges": [{ min: 2, max: 1 }] }, ["range fsGroup.ranges[0].min"]],
  ["allowed and dropped", { ...drop, allowedCapabilities: ["KILL"] }, ["invalid allowedCapabilities[0]"]],
  ["all allowed, one dropped", { ...drop, allowedCapabilities: ["*"] }, ["forbidden requiredDropCapabilities"]],
  ["none, and the host's", { volumes: ["none"], allowHostDirVolumePlugin: true }, ["invalid volumes"]],
  ["none, and a hostPath that is taken out", { volumes: ["none", "hostPath"] }, []],
  ["drivers with every volume", { allowedFlexVolumes: [{ driver: "a" }] }, []],
  [
    "drivers with no flexVolume",
    { volumes: [], allowedFlexVolumes: [{ driver: "a" }] },
    ["forbidden allowedFlexVolumes"],
  ],
  [
    "escalation by default alone",
    { allowPrivilegeEscalation: false, defaultAllowPrivilegeEscalation: true },
    ["invalid defaultAllowPrivilegeEscalation"],
  ],
  ["sysctls apart", sysctls(["net.*"], ["kernel.shm*"]), []],
  ["a wildcard inside", sysctls(["net.*.a"], []), ["invalid allowedUnsafeSysctls[0]"]],
  ["a forbidden one that is allowed", sysctls(["net.*"], ["net.core.somaxconn"]), ["invalid forbiddenSysctls[0]"]],
  ["an allowed one that is forbidden", sysctls(["net.*"], ["*"]), ["invalid allowedUnsafeSysctls[0]"]],
]);
