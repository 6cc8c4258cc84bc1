// What the rules of a pod's parts share.
import type { Report } from "@kubekinds/runtime/internal";
import { type Fields, type Path, type RuleContext, SHORT_LIST, type Wire } from "@kubekinds/runtime/internal";
import type { IEphemeralContainer, IPodSpec, IPodTemplateSpec } from "../../../generated/types.js";

export type Spec = Wire<IPodSpec>;
/** A Pod or a template. */
export type PodLike = Wire<IPodTemplateSpec>;
/** The three sorts of container differ only in targetContainerName. */
export type AnyContainer = Wire<IEphemeralContainer>;
export type ContainerList = "containers" | "initContainers" | "ephemeralContainers";
type Named = { name?: string | null };
type ContainerVisitor = (container: AnyContainer, list: ContainerList) => void;

function visitList(
  containers: AnyContainer[] | null | undefined,
  list: ContainerList,
  context: RuleContext,
  visit: ContainerVisitor,
): void {
  if (!containers) return;
  const { depth, path } = context as Report;
  path[depth] = list;
  (context as Report).depth += 2;
  for (let index = 0; index < containers.length; index++) {
    path[depth + 1] = index;
    visit(containers[index] as AnyContainer, list);
  }
  (context as Report).depth = depth;
}

/** With the spec in hand, takes each of its containers in hand. */
export function eachContainer(spec: Spec, context: RuleContext, visit: ContainerVisitor): void {
  visitList(spec.containers, "containers", context, visit);
  visitList(spec.initContainers, "initContainers", context, visit);
  visitList(spec.ephemeralContainers, "ephemeralContainers", context, visit);
}

/** `prefix` is the path to the fields. */
export function forbidFields(
  value: object | null | undefined,
  context: RuleContext,
  fields: readonly string[],
  when: string,
  prefix = "",
): void {
  for (const key in value) {
    if ((value as Fields)[key] != null && fields.includes(key)) context.forbidden(prefix + key, when);
  }
}

/** A quick test that spares most lists a closer look. It says yes to any long list. */
export function mayRepeatName(items: readonly Named[], others: readonly Named[] | null = null): boolean {
  if (items.length + (others?.length ?? 0) > SHORT_LIST) return true;
  for (let index = 0; index < items.length; index++) {
    const { name } = items[index] as Named;
    for (let earlier = 0; earlier < index; earlier++) if ((items[earlier] as Named).name === name) return true;
    if (others) for (const other of others) if (other.name === name) return true;
  }
  return !!others && mayRepeatName(others);
}

/** `list` completes "names nothing in …". */
export function dangling(name: unknown, context: RuleContext, path: Path, list: string): void {
  context.error("not-found", path, `found ${context.show(name)}, which names nothing in ${list}`);
}

export function warnOfRepeat(value: unknown, context: RuleContext, path: Path, outcome: string): void {
  context.warn("duplicate", path, `${context.show(value)} is used by an earlier entry, ${outcome}`);
}

/** Whether a string has white space, as Go knows it, at either end. */
export function isPadded(text: string): boolean {
  return /^(?!\ufeff)[\s\x85]|(?!\ufeff)[\s\x85]$/.test(text);
}
