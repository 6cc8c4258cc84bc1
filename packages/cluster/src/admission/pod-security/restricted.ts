import { addsOnly, procMount } from "./baseline.js";
import { type Control, containerContextsOf, type Inspection, securityContextsOf } from "./control.js";
import { CONFINED, SECCOMP_FIELD_SINCE, seccompProfile } from "./profiles.js";

const VOLUME_SOURCES = [
  "configMap",
  "csi",
  "downwardAPI",
  "emptyDir",
  "ephemeral",
  "image",
  "persistentVolumeClaim",
  "projected",
  "secret",
] as const;

const OR_ON_THE_POD = "here or in the pod's securityContext";

function allowPrivilegeEscalation({ pod, flag }: Inspection): void {
  for (const [context, path] of containerContextsOf(pod)) {
    if (context.allowPrivilegeEscalation !== false) flag([...path, "allowPrivilegeEscalation"], "must be false");
  }
}

function capabilities(inspection: Inspection): void {
  for (const [context, path] of containerContextsOf(inspection.pod)) {
    if (!context.capabilities?.drop?.includes("ALL"))
      inspection.flag([...path, "capabilities", "drop"], 'must include "ALL"');
  }
  addsOnly(["NET_BIND_SERVICE"], inspection);
}

function volumes({ pod, flag }: Inspection): void {
  for (const [index, volume] of pod.spec?.volumes?.entries() ?? []) {
    if (VOLUME_SOURCES.some((source) => volume[source])) continue;
    const source = Object.keys(volume).filter((key) => key !== "name");
    flag(["spec", "volumes", index, ...source.slice(0, 1)], `must give way to one of ${VOLUME_SOURCES.join(", ")}`);
  }
}

function runAsNonRoot({ pod, flag }: Inspection): void {
  for (const [context, path] of securityContextsOf(pod)) {
    if (context.runAsNonRoot === false) flag([...path, "runAsNonRoot"], "must not be false");
  }
  for (const [context, path] of pod.spec?.securityContext?.runAsNonRoot == null ? containerContextsOf(pod) : []) {
    if (context.runAsNonRoot == null) flag([...path, "runAsNonRoot"], `must be true ${OR_ON_THE_POD}`);
  }
}

function runAsUser({ pod, flag }: Inspection): void {
  for (const [context, path] of securityContextsOf(pod)) {
    if (context.runAsUser != null && Number(context.runAsUser) === 0) flag([...path, "runAsUser"], "must not be 0");
  }
}

function requiredSeccompProfile(inspection: Inspection): void {
  const { pod, flag } = inspection;
  seccompProfile(inspection);
  for (const [context, path] of pod.spec?.securityContext?.seccompProfile ? [] : containerContextsOf(pod)) {
    if (!context.seccompProfile) flag([...path, "seccompProfile", "type"], `${CONFINED} ${OR_ON_THE_POD}`);
  }
}

/** What `restricted` adds to `baseline`. */
export const RESTRICTED: readonly Control[] = [
  { id: "allowPrivilegeEscalation", since: 8, sparesWindowsSince: 25, check: allowPrivilegeEscalation },
  {
    id: "capabilities_restricted",
    since: 22,
    overrides: "capabilities_baseline",
    sparesWindowsSince: 25,
    check: capabilities,
  },
  { id: "procMount_restricted", since: 35, overrides: "procMount", check: procMount },
  { id: "restrictedVolumes", overrides: "hostPathVolumes", check: volumes },
  { id: "runAsNonRoot", sparesUserNamespacesSince: 35, check: runAsNonRoot },
  { id: "runAsUser", since: 23, sparesUserNamespacesSince: 35, check: runAsUser },
  {
    id: "seccompProfile_restricted",
    since: SECCOMP_FIELD_SINCE,
    overrides: "seccompProfile_baseline",
    sparesWindowsSince: 25,
    check: requiredSeccompProfile,
  },
];
