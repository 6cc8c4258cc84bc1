import { CONTAINER, on, podTable } from "../../../test/pod-table.js";

const sysctl = (name: string) => ({ sysctls: [{ name, value: "1" }] });
const local = (localhostProfile?: string) => ({ type: "Localhost", localhostProfile });

podTable(`${CONTAINER}.securityContext`, [
  ["has ids in range", { runAsUser: -1, runAsGroup: 2 ** 31 }, ["range runAsUser", "range runAsGroup"]],
  [
    "escalates if privileged",
    { privileged: true, allowPrivilegeEscalation: false },
    ["invalid allowPrivilegeEscalation"],
  ],
  [
    "escalates with CAP_SYS_ADMIN",
    { capabilities: { add: ["CAP_SYS_ADMIN"] }, allowPrivilegeEscalation: false },
    ["invalid allowPrivilegeEscalation"],
  ],
  ["need not with its usual spelling", { capabilities: { add: ["SYS_ADMIN"] }, allowPrivilegeEscalation: false }, []],
  ["unmasks /proc in a user namespace", { procMount: "Unmasked", "spec.hostUsers": false }, []],
  ["unmasks it nowhere else", { procMount: "Unmasked" }, ["forbidden procMount"]],
  ["loses procMount on 1.32", { procMount: "Unmasked" }, [], on(32)],
  [
    "has a type of profile",
    { seccompProfile: {}, appArmorProfile: { type: "runtime/default" } },
    ["required seccompProfile.type", "enum appArmorProfile.type"],
  ],
  ["names a local profile", { seccompProfile: local() }, ["required seccompProfile.localhostProfile"]],
  [
    "names no other",
    { seccompProfile: { ...local("a"), type: "Unconfined" } },
    ["forbidden seccompProfile.localhostProfile"],
  ],
  ["has a relative seccomp profile", { seccompProfile: local("/a") }, ["invalid seccompProfile.localhostProfile"]],
  ["may have an empty one", { seccompProfile: local("") }, []],
  ["has no empty AppArmor profile", { appArmorProfile: local("") }, ["invalid appArmorProfile.localhostProfile"]],
  ["has no padded one", { appArmorProfile: local("a ") }, ["invalid appArmorProfile.localhostProfile"]],
  ["has no huge one", { appArmorProfile: local("a".repeat(4096)) }, ["too-long appArmorProfile.localhostProfile"]],
]);

podTable("spec.securityContext", [
  [
    "has groups in range",
    { fsGroup: -1, supplementalGroups: [0, -1] },
    ["range fsGroup", "range supplementalGroups[1]"],
  ],
  [
    "has no empty policy",
    { fsGroupChangePolicy: "", supplementalGroupsPolicy: "" },
    ["enum fsGroupChangePolicy", "enum supplementalGroupsPolicy"],
  ],
  ["relabels only recursively", { seLinuxChangePolicy: "MountOption" }, ["enum seLinuxChangePolicy"]],
  ["loses the newer policies on 1.32", { seLinuxChangePolicy: "a", supplementalGroupsPolicy: "a" }, [], on(32)],
  ["names a sysctl with dots or slashes", sysctl("net/ipv4/conf/eth0.1/rp_filter"), []],
  ["names it well", sysctl("Net..a"), ["invalid sysctls[0].name"]],
  ["sets it once", { sysctls: [{ name: "a" }, { name: "a" }] }, ["duplicate sysctls[1].name"]],
  [
    "leaves the host's network alone",
    { ...sysctl("net.core.somaxconn"), "spec.hostNetwork": true },
    ["forbidden sysctls[0].name"],
  ],
  ["leaves the host's IPC alone", { ...sysctl("kernel.shmmax"), "spec.hostIPC": true }, ["forbidden sysctls[0].name"]],
  ["may tune IPC on the host's network", { ...sysctl("fs.mqueue.msg_max"), "spec.hostNetwork": true }, []],
]);

const device = {
  volumes: [{ name: "a", persistentVolumeClaim: { claimName: "a" } }],
  "containers[0].volumeDevices": [{ name: "a", devicePath: "/a" }],
};

podTable("spec", [
  [
    "shares processes with the host or within the pod",
    { hostPID: true, shareProcessNamespace: true },
    ["forbidden shareProcessNamespace"],
  ],
  [
    "shares nothing from a user namespace",
    { hostUsers: false, hostNetwork: true, hostPID: true, hostIPC: true },
    ["forbidden hostNetwork", "forbidden hostPID", "forbidden hostIPC"],
  ],
  ["loses hostUsers on 1.32", { hostUsers: false, hostNetwork: true }, [], on(32)],
  ["has no device in a user namespace", { hostUsers: false, ...device }, ["forbidden containers[0].volumeDevices"]],
  ["may have one on 1.33", { hostUsers: false, ...device }, [], on(33)],
]);
