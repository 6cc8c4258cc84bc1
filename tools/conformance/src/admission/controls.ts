// The server lists the controls of Pod Security that a pod breaks, and we give fields. These tell the control of each.
import type { Issue } from "@kubekinds/runtime";

const CONTROLS: [name: string, reason: RegExp, field: RegExp][] = [
  ["allowPrivilegeEscalation", /^allowPrivilegeEscalation/, /\.allowPrivilegeEscalation$/],
  ["appArmor", /AppArmor/, /apparmor/i],
  ["capabilities", /capabilities$/, /\.capabilities\./],
  ["hostNamespaces", /^host namespaces/, /^spec\.host(?:Network|PID|IPC)$/],
  ["hostPort", /^hostPort/, /\.hostPort$/],
  ["hostProcess", /^hostProcess/, /\.hostProcess$/],
  ["probeHost", /^probe or lifecycle host/, /\.host$/],
  ["privileged", /^privileged/, /\.privileged$/],
  ["procMount", /^procMount/, /\.procMount$/],
  ["runAsNonRoot", /^runAsNonRoot/, /\.runAsNonRoot$/],
  ["runAsUser", /^runAsUser/, /\.runAsUser$/],
  ["seLinux", /^seLinuxOptions/, /\.seLinuxOptions\./],
  ["seccomp", /^seccompProfile/, /seccomp/],
  ["sysctls", /sysctls$/, /\.sysctls\[/],
  ["volumes", /volume/, /^spec\.volumes\[/],
];

function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

/** A message ends in `PodSecurity "level:version": reason (detail), reason (detail)`. */
export function controlsInMessage(message: string): string[] {
  const list = /PodSecurity "[^"]+": (.*)/s.exec(message)?.[1]?.replace(/"(?:[^"\\]|\\.)*"/g, "") ?? "";
  const reasons = [...list.matchAll(/(?:^|\), )([^()]+) \(/g)].map(([, reason = ""]) => reason);
  return distinct(reasons.map((reason) => CONTROLS.find(([, pattern]) => pattern.test(reason))?.[0] ?? reason));
}

export function controlsInIssues(issues: readonly Issue[]): string[] {
  return distinct(issues.map(({ field }) => CONTROLS.find(([, , pattern]) => pattern.test(field))?.[0] ?? field));
}
