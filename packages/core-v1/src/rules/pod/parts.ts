// What the rules of a pod's parts share.
import { eachIn, type Fields, type Path, type RuleContext, SHORT_LIST, type Wire } from "@kubekinds/runtime/internal";
import type { IEphemeralContainer, IPodSpec, IPodTemplateSpec } from "../../../generated/types.js";

export type Spec = Wire<IPodSpec>;
/** A Pod or a template. */
export type PodLike = Wire<IPodTemplateSpec>;
/** Regular, init and ephemeral containers differ only in targetContainerName. */
export type AnyContainer = Wire<IEphemeralContainer>;
export const CONTAINER_LISTS = ["containers", "initContainers", "ephemeralContainers"] as const;
export type ContainerList = (typeof CONTAINER_LISTS)[number];
type Named = { name?: string | null };
type ContainerVisitor = (container: AnyContainer, list: ContainerList) => void;

/** Visits each container of a pod's spec. During a visit, paths start at the container. */
export function eachContainer(spec: Spec, context: RuleContext, visit: ContainerVisitor): void {
  for (const list of CONTAINER_LISTS)
    eachIn<AnyContainer>(context, list, spec[list], (container) => visit(container, list));
}

/** Refuses those of `fields` that are set. `prefix` is the path to `value`, with a final dot. */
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

/** False if no name is repeated, which is quick to tell of short lists. A long list always gives true. */
export function mayRepeatName(items: readonly Named[], others: readonly Named[] | null = null): boolean {
  if (items.length + (others?.length ?? 0) > SHORT_LIST) return true;
  for (let index = 0; index < items.length; index++) {
    const { name } = items[index] as Named;
    for (let earlier = 0; earlier < index; earlier++) if ((items[earlier] as Named).name === name) return true;
    if (others) for (const other of others) if (other.name === name) return true;
  }
  return !!others && mayRepeatName(others);
}

/** Reports a name that refers to nothing. `list` completes "names nothing in …". */
export function dangling(name: unknown, context: RuleContext, path: Path, list: string): void {
  context.error("not-found", path, `${context.found(name)}, which names nothing in ${list}`);
}

/** `isKey`: the value identifies the entry within its list. */
export function warnOfRepeat(value: unknown, context: RuleContext, path: Path, outcome: string, isKey = true): void {
  const refusal = isKey ? "; server-side apply refuses the repeat" : "";
  context
    .rule("unique")
    .warn("duplicate", path, `${context.show(value, true)} is used by an earlier entry, ${outcome}${refusal}`);
}

/** Whether a string has white space, as Go knows it, at either end. */
export function isPadded(text: string): boolean {
  return /^(?!\ufeff)[\s\x85]|(?!\ufeff)[\s\x85]$/.test(text);
}
