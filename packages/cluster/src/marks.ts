// The annotations and labels by which an object tells Argo CD, Flux or helm how to send it.

import { valueAt } from "@kubekinds/runtime/internal";
import { textAt } from "./field-patterns.js";
import type { CheckOptions } from "./options.js";

/** How one object is sent. What it leaves out is as the options say. */
export interface Method extends Pick<CheckOptions, "fieldManager" | "unknownFields"> {
  /** `replace` is a create where there is no such object. */
  apply?: CheckOptions["apply"] | "replace";
  /** An object of its name is not changed: it is deleted first, or left as it is. */
  existing?: "recreated" | "kept" | undefined;
}

const ARGO_POLICIES = ["BeforeHookCreation", "HookSucceeded", "HookFailed"];
const HELM_POLICIES = ["before-hook-creation", "hook-succeeded", "hook-failed"];

/** The parts of an annotation that is a list with commas. Undefined if the object lacks it. */
export function annotationList(object: unknown, key: string): string[] | undefined {
  const value = valueAt(object, ["metadata", "annotations", key]);
  return typeof value === "string" ? value.split(",").map((part) => part.trim()) : undefined;
}

/** A hook is deleted before it is made again, unless its only policy is to delete it after a failure. */
function hookMethod(policies: readonly string[]): Method {
  const outlivesSuccess = policies.length > 0 && policies.every((policy) => /failed$/i.test(policy));
  return outlivesSuccess ? {} : { existing: "recreated" };
}

const policiesIn = (object: unknown, key: string, known: readonly string[]): string[] =>
  annotationList(object, key)?.filter((policy) => known.includes(policy)) ?? [];

export function helmMethod(object: unknown): Method | undefined {
  const events = annotationList(object, "helm.sh/hook");
  if (!events) return undefined;
  // An upgrade does not send the hooks of other events.
  if (!events.some((event) => /upgrade$/i.test(event))) return { existing: "kept" };
  return hookMethod(policiesIn(object, "helm.sh/hook-delete-policy", HELM_POLICIES));
}

/** `syncOptions` are those of its Application. Argo CD takes Force only from the object. */
export function argoMethod(object: unknown, syncOptions: readonly string[] = []): Method {
  const own = annotationList(object, "argocd.argoproj.io/sync-options") ?? [];
  const has = (option: string): boolean => own.includes(option) || syncOptions.includes(option);
  const method: Method = {};
  if (has("Replace=true")) method.apply = "replace";
  else if (own.includes("ServerSideApply=false")) method.apply = "client";
  else if (has("ServerSideApply=true")) method.apply = "server";
  if (own.includes("Force=true")) method.existing = "recreated";
  return method;
}

/** Argo CD runs helm's hooks as its own. */
export function argoHookMethod(object: unknown): Method {
  return hookMethod([
    ...policiesIn(object, "argocd.argoproj.io/hook-delete-policy", ARGO_POLICIES),
    ...policiesIn(object, "helm.sh/hook-delete-policy", HELM_POLICIES),
  ]);
}

export function hasFluxMark(object: unknown, name: string, value: string): boolean {
  const key = `kustomize.toolkit.fluxcd.io/${name}`;
  return ["labels", "annotations"].some((field) => textAt(object, "metadata", field, key)?.toLowerCase() === value);
}

export function isIgnoredByFlux(object: unknown): boolean {
  return hasFluxMark(object, "ssa", "ignore") || hasFluxMark(object, "reconcile", "disabled");
}

/** `forces`: its Kustomization has spec.force. */
export function fluxMethod(object: unknown, forces: boolean = false): Method {
  if (isIgnoredByFlux(object) || hasFluxMark(object, "ssa", "ifnotpresent")) return { existing: "kept" };
  return forces || hasFluxMark(object, "force", "enabled") ? { existing: "recreated" } : {};
}

/** For an object whose deployer is not known, so that the marks of each count. */
export function methodByMarks(object: unknown): Method {
  const isArgoHook = annotationList(object, "argocd.argoproj.io/hook")?.some((phase) => /Sync|Delete/.test(phase));
  const hook = isArgoHook ? argoHookMethod(object) : helmMethod(object);
  // The tool creates a hook that has only a generateName, or completes the name itself.
  const isNamedByTool = hook && !textAt(object, "metadata", "name");
  return { ...hook, ...argoMethod(object), ...fluxMethod(object), ...(isNamedByTool && { apply: "replace" }) };
}

export function optionsFor<Options extends CheckOptions>(options: Options, method: Method): Options {
  const { apply = options.apply, fieldManager, unknownFields } = method;
  const own = { ...options, apply: apply === "replace" ? undefined : apply };
  // The user knows better who applies, and may want to hear of every unknown field or of none.
  if (fieldManager) own.fieldManager ??= fieldManager;
  if (unknownFields && own.unknownFields !== "ignore") own.unknownFields = unknownFields;
  return own;
}
