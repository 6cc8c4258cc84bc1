// What the rules of a pod's parts share.
import type { Fields, Path, Report, Wire } from "@kubekinds/runtime/internal";
import type { IEphemeralContainer, IPodSpec, IPodTemplateSpec } from "../../../generated/types.js";

export type Spec = Wire<IPodSpec>;
/** A Pod or a template. */
export type PodLike = Wire<IPodTemplateSpec>;
/** The three sorts of container differ only in targetContainerName. */
export type AnyContainer = Wire<IEphemeralContainer>;
export type ContainerList = "containers" | "initContainers" | "ephemeralContainers";
type ContainerVisitor = (container: AnyContainer, list: ContainerList) => void;

function visitList(
  containers: AnyContainer[] | null | undefined,
  list: ContainerList,
  report: Report,
  visit: ContainerVisitor,
): void {
  if (!containers) return;
  const { depth, path } = report;
  path[depth] = list;
  report.depth += 2;
  for (let index = 0; index < containers.length; index++) {
    path[depth + 1] = index;
    visit(containers[index] as AnyContainer, list);
  }
  report.depth = depth;
}

/** With the spec in hand, takes each of its containers in hand. */
export function eachContainer(spec: Spec, report: Report, visit: ContainerVisitor): void {
  visitList(spec.containers, "containers", report, visit);
  visitList(spec.initContainers, "initContainers", report, visit);
  visitList(spec.ephemeralContainers, "ephemeralContainers", report, visit);
}

/** `fields` are separated by spaces, and `prefix` is the path to them. */
export function forbidFields(
  value: object | null | undefined,
  report: Report,
  fields: string,
  when: string,
  prefix = "",
): void {
  for (const key in value) {
    if ((value as Fields)[key] != null && ` ${fields} `.includes(` ${key} `)) report.forbidden(prefix + key, when);
  }
}

/** `list` completes "names nothing in …". */
export function dangling(name: unknown, report: Report, path: Path, list: string): void {
  report.error("not-found", path, `found ${report.show(name)}, which names nothing in ${list}`);
}

export function warnOfRepeat(value: unknown, report: Report, path: Path, outcome: string): void {
  report.warn("duplicate", path, `${report.show(value)} is used by an earlier entry, ${outcome}`);
}

/** Whether a string has white space, as Go knows it, at either end. */
export function isPadded(text: string): boolean {
  return /^(?!\ufeff)[\s\x85]|(?!\ufeff)[\s\x85]$/.test(text);
}
