import { show } from "@kubekinds/runtime/internal";
import { allContainersOf, type Control, containerContextsOf, type Inspection, securityContextsOf } from "./control.js";
import { appArmorProfile, seccompProfile, seLinuxOptions } from "./profiles.js";

/** Those that container runtimes grant unasked, but for NET_RAW. */
const DEFAULT_CAPABILITIES =
  "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";

/** With the version from which each is allowed. */
const SAFE_SYSCTLS: ReadonlyMap<string, number> = /*#__PURE__*/ new Map([
  ["kernel.shm_rmid_forced", 0],
  ["net.ipv4.ip_local_port_range", 0],
  ["net.ipv4.ip_unprivileged_port_start", 0],
  ["net.ipv4.ping_group_range", 0],
  ["net.ipv4.tcp_syncookies", 0],
  ["net.ipv4.ip_local_reserved_ports", 27],
  ["net.ipv4.tcp_fin_timeout", 29],
  ["net.ipv4.tcp_keepalive_intvl", 29],
  ["net.ipv4.tcp_keepalive_probes", 29],
  ["net.ipv4.tcp_keepalive_time", 29],
  ["net.ipv4.tcp_rmem", 32],
  ["net.ipv4.tcp_wmem", 32],
  ["net.ipv4.tcp_notsent_lowat", 37],
  ["net.ipv4.tcp_slow_start_after_idle", 37],
]);

export function addsOnly(allowed: readonly string[], { pod, flag }: Inspection): void {
  for (const [{ capabilities }, path] of containerContextsOf(pod)) {
    for (const [index, name] of capabilities?.add?.entries() ?? []) {
      if (!allowed.includes(name)) flag([...path, "capabilities", "add", index], `must not add ${show(name)}`);
    }
  }
}

function hostNamespaces({ pod, flag }: Inspection): void {
  for (const field of ["hostNetwork", "hostPID", "hostIPC"] as const) {
    if (pod.spec?.[field]) flag(["spec", field], "must not be true");
  }
}

function hostPathVolumes({ pod, flag }: Inspection): void {
  for (const [index, { hostPath }] of pod.spec?.volumes?.entries() ?? []) {
    if (hostPath) flag(["spec", "volumes", index, "hostPath"], "must not be set");
  }
}

function hostPorts({ pod, flag }: Inspection): void {
  const demand = pod.spec?.hostNetwork ? "is set by hostNetwork, but must not be" : "must not be set";
  for (const [{ ports }, path] of allContainersOf(pod)) {
    for (const [index, { hostPort }] of ports?.entries() ?? []) {
      if (hostPort) flag([...path, "ports", index, "hostPort"], demand);
    }
  }
}

function hostProbes({ pod, flag }: Inspection): void {
  for (const [{ livenessProbe, readinessProbe, startupProbe, lifecycle }, path] of allContainersOf(pod)) {
    const handlers = [
      [livenessProbe, "livenessProbe"],
      [readinessProbe, "readinessProbe"],
      [startupProbe, "startupProbe"],
      [lifecycle?.postStart, "lifecycle", "postStart"],
      [lifecycle?.preStop, "lifecycle", "preStop"],
    ] as const;
    for (const [handler, ...field] of handlers) {
      for (const action of ["httpGet", "tcpSocket"] as const) {
        if (handler?.[action]?.host) flag([...path, ...field, action, "host"], "must not be set");
      }
    }
  }
}

function privileged({ pod, flag }: Inspection): void {
  for (const [context, path] of containerContextsOf(pod)) {
    if (context.privileged) flag([...path, "privileged"], "must not be true");
  }
}

export function procMount({ pod, flag }: Inspection): void {
  for (const [context, path] of containerContextsOf(pod)) {
    if ((context.procMount ?? "Default") !== "Default") flag([...path, "procMount"], 'must be "Default"');
  }
}

function sysctls({ pod, version, flag }: Inspection): void {
  for (const [index, { name }] of pod.spec?.securityContext?.sysctls?.entries() ?? []) {
    const since = SAFE_SYSCTLS.get(name ?? "");
    if (since !== undefined && since <= version) continue;
    const demand = `must not be ${show(name)}${since ? `, which is allowed from v1.${since},` : ""}`;
    flag(["spec", "securityContext", "sysctls", index, "name"], demand);
  }
}

function windowsHostProcess({ pod, flag }: Inspection): void {
  for (const [{ windowsOptions }, path] of securityContextsOf(pod)) {
    if (windowsOptions?.hostProcess) flag([...path, "windowsOptions", "hostProcess"], "must not be true");
  }
}

export const BASELINE: readonly Control[] = [
  { id: "appArmorProfile", check: appArmorProfile },
  { id: "capabilities_baseline", check: (inspection) => addsOnly(DEFAULT_CAPABILITIES.split(" "), inspection) },
  { id: "hostNamespaces", check: hostNamespaces },
  { id: "hostPathVolumes", check: hostPathVolumes },
  { id: "hostPorts", check: hostPorts },
  { id: "hostProbesAndHostLifecycle", since: 34, check: hostProbes },
  { id: "privileged", check: privileged },
  { id: "procMount", sparesUserNamespacesSince: 35, check: procMount },
  { id: "seLinuxOptions", check: seLinuxOptions },
  { id: "seccompProfile_baseline", check: seccompProfile },
  { id: "sysctls", check: sysctls },
  { id: "windowsHostProcess", check: windowsHostProcess },
];
