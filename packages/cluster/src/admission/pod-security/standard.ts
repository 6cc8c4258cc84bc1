// Which level and version a namespace is held to, and what a pod breaks of it.
import { type Fields, ownValue } from "@kubekinds/runtime/internal";
import { POD_SECURITY_LABEL } from "../../digest.js";
import { mapAt } from "../../field-patterns.js";
import type { Place } from "../../finding.js";
import type { Member } from "../../store/member.js";
import type { Pod } from "../pods.js";
import type { Fault } from "../request.js";
import { BASELINE } from "./baseline.js";
import type { Control } from "./control.js";
import { RESTRICTED } from "./restricted.js";

export interface Standard {
  level: string;
  /** `"latest"`, or such as `"v1.34"`. */
  version: string;
  /** The label that asks for it. Undefined if an option does. */
  origin: Place | undefined;
}

export const LEVELS: readonly string[] = ["privileged", "baseline", "restricted"];

/** Mirrors PolicyToEvaluate. `fallback` is the cluster's default for `enforce`, such as `"baseline:v1.34"`. */
export function standardOf(
  mode: "enforce" | "warn",
  namespace: { member: Member; object: Fields } | undefined,
  fallback = "privileged",
): Standard {
  const labels = mapAt(namespace?.object, "metadata", "labels");
  const key = POD_SECURITY_LABEL + mode;
  const [defaultLevel = "privileged", defaultVersion = "latest"] = mode === "enforce" ? fallback.split(":") : [];
  const version = ownValue(labels, `${key}-version`) ?? defaultVersion;
  const level = ownValue(labels, key);
  if (!namespace || level === undefined) return { level: defaultLevel, version, origin: undefined };
  const origin = { member: namespace.member, path: ["metadata", "labels", key] };
  if (LEVELS.includes(level)) return { level, version, origin };
  // A misspelt level is refused when the Namespace is applied. Where one is stored all the same, `enforce` fails closed.
  const failsClosed = mode === "enforce" && namespace.member.standing === "given";
  return { level: failsClosed ? "restricted" : "privileged", version, origin };
}

function controlsOf(level: string, version: number): Control[] {
  if (level === "privileged") return [];
  const controls = (level === "baseline" ? BASELINE : [...BASELINE, ...RESTRICTED]).filter(
    ({ since = 0 }) => since <= version,
  );
  return controls.filter(({ id }) => !controls.some(({ overrides }) => overrides === id));
}

function spares(control: Control, { spec }: Pod, version: number): boolean {
  const { sparesWindowsSince = Infinity, sparesUserNamespacesSince = Infinity } = control;
  return (
    (spec?.os?.name === "windows" && version >= sparesWindowsSince) ||
    (spec?.hostUsers === false && version >= sparesUserNamespacesSince)
  );
}

export function violationsOf(pod: Pod, { level, version: written, origin }: Standard, release: number): Fault[] {
  // A server takes a version that it does not know for its own.
  const version = Math.min(release, Number(/^v1\.(0|[1-9]\d*)$/.exec(written)?.[1] ?? release));
  const name = written === "latest" ? level : `${level}:${written}`;
  const reason = `under the Pod Security level "${name}"${origin ? ` of Namespace ${origin.member.name}` : ""}`;
  const objections: Fault[] = [];
  for (const control of controlsOf(level, version)) {
    if (spares(control, pod, version)) continue;
    control.check({
      pod,
      version,
      flag: (path, demand) =>
        objections.push({
          path,
          message: `${demand} ${reason}`,
          rule: "podSecurity",
          params: { level, control: control.id },
          related: origin,
        }),
    });
  }
  return objections;
}
