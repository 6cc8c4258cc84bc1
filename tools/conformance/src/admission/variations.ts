// Pods from the explorer seldom come near the line that admission draws. These changes bring them to either side of it.
import type { Random } from "../explore/random.js";
import { isObject, type Json, type JsonObject, type Path, valueAt, withValue } from "../json.js";
import { AMOUNTS, STORAGE } from "./namespaces.js";

type Choices = [field: string, values: (Json | undefined)[]][];

const PROFILES: Json[] = [
  { type: "Unconfined" },
  { type: "RuntimeDefault" },
  { type: "Localhost", localhostProfile: "a" },
];
const HANDLERS: Json[] = [
  { httpGet: { port: 80, host: "db" } },
  { tcpSocket: { port: 80, host: "db" } },
  { httpGet: { port: 80 } },
];
const VOLUME_SOURCES: JsonObject[] = [
  { hostPath: { path: "/" } },
  { nfs: { server: "a", path: "/" } },
  { image: { reference: "a" } },
  {},
];
const SYSCTLS = `kernel.shm_rmid_forced kernel.shmmax net.core.somaxconn net.ipv4.ip_local_port_range
  net.ipv4.ip_local_reserved_ports net.ipv4.ip_unprivileged_port_start net.ipv4.ping_group_range net.ipv4.tcp_fin_timeout
  net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes net.ipv4.tcp_keepalive_time net.ipv4.tcp_notsent_lowat
  net.ipv4.tcp_rmem net.ipv4.tcp_syncookies net.ipv4.tcp_wmem net/ipv4/tcp_syncookies`.split(/\s+/);
const CAPABILITIES = `ALL AUDIT_WRITE CAP_CHOWN CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_ADMIN NET_BIND_SERVICE
  NET_RAW SETFCAP SETGID SETPCAP SETUID SYS_ADMIN SYS_CHROOT chown`.split(/\s+/);

const SHARED: Choices = [
  ["securityContext.runAsNonRoot", [true, false, undefined]],
  ["securityContext.runAsUser", [0, 1000]],
  ["securityContext.seccompProfile", [...PROFILES, undefined]],
  ["securityContext.appArmorProfile", PROFILES],
  [
    "securityContext.seLinuxOptions.type",
    ["", "spc_t", "container_t", "container_init_t", "container_kvm_t", "container_engine_t"],
  ],
  ["securityContext.seLinuxOptions", [{ user: "u" }, { role: "r" }, { level: "s0" }]],
  ["securityContext.windowsOptions.hostProcess", [true, false]],
];

const OF_POD: Choices = [
  ...SHARED,
  ...["hostNetwork", "hostPID", "hostIPC", "hostUsers"].map((field): Choices[0] => [field, [true, false]]),
  ["securityContext.sysctls", SYSCTLS.map((name) => [{ name, value: "1" }])],
  // An index past the end of a list adds an item.
  ["volumes.999", VOLUME_SOURCES.map((source) => ({ name: "added", ...source }))],
];

const OF_CONTAINER: Choices = [
  ...SHARED,
  ["securityContext", [undefined, {}]],
  ["securityContext.privileged", [true, false]],
  ["securityContext.allowPrivilegeEscalation", [true, undefined]],
  ["securityContext.procMount", ["Default", "Unmasked"]],
  ["securityContext.capabilities.add", CAPABILITIES.map((name) => [name])],
  ["securityContext.capabilities.drop", [["all"], ["NET_RAW", "ALL"], []]],
  ["ports", [0, 8080].map((hostPort) => [{ containerPort: 8080, hostPort }])],
  ...["livenessProbe", "readinessProbe", "startupProbe", "lifecycle.postStart", "lifecycle.preStop"].map(
    (field): Choices[0] => [field, HANDLERS],
  ),
];

function containerPaths(pod: JsonObject): Path[] {
  return ["initContainers", "containers"].flatMap((list) => {
    const containers = valueAt(pod, ["spec", list]);
    return Array.isArray(containers) ? containers.map((_, index) => ["spec", list, index]) : [];
  });
}

function withChoice(pod: JsonObject, base: Path, choices: Choices, random: Random): JsonObject {
  const [field = "", values = []] = random.pick(choices) ?? [];
  return withValue(pod, [...base, ...field.split(".").map((key) => Number(key) || key)], random.pick(values));
}

/** Adds what `restricted` demands, where the pod says nothing of it. */
function hardened(pod: JsonObject, random: Random): JsonObject {
  const shared = { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } };
  const own = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };
  const onPod = random.chance(0.6);
  const add = (current: JsonObject, path: Path, fields: JsonObject): JsonObject => {
    const written = valueAt(current, [...path, "securityContext"]);
    return withValue(current, [...path, "securityContext"], { ...fields, ...(isObject(written) && written) });
  };
  const start = onPod ? add(pod, ["spec"], shared) : pod;
  return containerPaths(pod).reduce((current, path) => add(current, path, onPod ? own : { ...own, ...shared }), start);
}

export function varySecurity(start: JsonObject, random: Random): JsonObject {
  if (random.chance(0.05)) return withValue(start, ["spec", "os"], { name: "windows" });
  let pod = random.chance(0.8) ? hardened(start, random) : start;
  for (let edits = random.below(4); edits > 0; edits--) {
    const container = random.pick(containerPaths(pod)) ?? [];
    const name = valueAt(pod, [...container, "name"]);
    const key = random.pick([
      `container.apparmor.security.beta.kubernetes.io/${name}`,
      `container.seccomp.security.alpha.kubernetes.io/${name}`,
      "seccomp.security.alpha.kubernetes.io/pod",
    ]);
    const profile = random.pick(["", "unconfined", "runtime/default", "docker/default", "localhost/a"]);
    if (random.chance(0.1)) pod = withValue(pod, ["metadata", "annotations", key ?? ""], profile);
    else
      pod = random.chance(0.4)
        ? withChoice(pod, ["spec"], OF_POD, random)
        : withChoice(pod, container, OF_CONTAINER, random);
  }
  return pod;
}

function resources(random: Random, names: readonly string[]): JsonObject {
  const sides: Record<string, JsonObject> = { requests: {}, limits: {} };
  for (const name of names.filter((name) => random.chance(name.length > "memory".length ? 0.1 : 0.85))) {
    const amounts = AMOUNTS[name] ?? [];
    const ranks = [random.below(amounts.length), random.below(amounts.length)].sort((a, b) => a - b);
    for (const [index, side] of Object.values(sides).entries()) {
      if (random.chance(0.7)) side[name] = amounts[ranks[index] ?? 0] ?? 0;
    }
  }
  return sides;
}

const OF_SCOPES: Choices = [
  ["activeDeadlineSeconds", [60]],
  ["priorityClassName", ["high", "low"]],
  ["overhead", [{ cpu: "250m" }]],
  ["affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution", [[{ topologyKey: "a", namespaces: ["a"] }]]],
];

export function varyResources(start: JsonObject, random: Random): JsonObject {
  if (random.chance(0.1)) {
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: random.pick(STORAGE) ?? 1 } } };
    return { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "claim" }, spec };
  }
  let pod = random.chance(0.4) ? withChoice(start, ["spec"], OF_SCOPES, random) : start;
  if (random.chance(0.3)) {
    const init = { name: "added", image: "a", ...(random.chance(0.5) && { restartPolicy: "Always" }) };
    pod = withValue(pod, ["spec", "initContainers", random.below(2)], init);
  }
  for (const path of containerPaths(pod)) {
    if (random.chance(0.8)) pod = withValue(pod, [...path, "resources"], resources(random, Object.keys(AMOUNTS)));
  }
  return random.chance(0.15) ? withValue(pod, ["spec", "resources"], resources(random, ["cpu", "memory"])) : pod;
}
