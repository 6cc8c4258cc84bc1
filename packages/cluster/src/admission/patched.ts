// What the server makes of an object that a policy or a webhook has patched: it decodes it again, and fills in defaults.

import type { Issue } from "@kubekinds/runtime";
import { type Fields, formatField, isObject, isRefusal, toPlain } from "@kubekinds/runtime/internal";
import { contextOf, type KindWithFacts, read, type Strategy, storedForm } from "@kubekinds/runtime/internal/updates";
import { textAt } from "../field-patterns.js";
import { strategyOf } from "../strategies.js";
import type { Listers } from "./listers.js";

export function describeIssue({ path, message }: Pick<Issue, "path" | "message">): string {
  return `${formatField(path) || "the object"} ${message}`;
}

export function definitionOf(
  object: Fields,
  { kinds, live }: Listers,
): { definition: KindWithFacts; strategy: Strategy } {
  if (live && object.kind === "Scale" && object.apiVersion === "autoscaling/v1") return live.scale;
  const definition = kinds.definitionOf(object) as KindWithFacts;
  return { definition, strategy: strategyOf(definition, kinds) as Strategy };
}

/** The wrong types and the unknown fields of an object, or of a part of one. */
export function shapeFaults(definition: KindWithFacts, value: unknown, { store }: Listers): Issue[] {
  const { kubernetesVersion, featureGates } = store.options;
  return definition
    .check(value, { kubernetesVersion, featureGates, level: "schema", partial: true })
    .filter((issue) => isRefusal(issue) && /^(?:type|unknown-field|limit)$/.test(issue.code));
}

/** The stored form, or why there is none. Unless it `isStrict`, unknown fields are dropped. */
export function decodePatched(
  patched: unknown,
  original: Fields,
  isStrict: boolean,
  listers: Listers,
): Fields | string {
  const { apiVersion, kind } = original;
  if (!isObject(patched) || (patched.apiVersion ?? apiVersion) !== apiVersion || (patched.kind ?? kind) !== kind)
    return `it is no ${kind} of ${apiVersion} any more`;
  const { definition, strategy } = definitionOf(original, listers);
  const value = { ...patched, apiVersion, kind };
  // A custom resource is decoded as free-form data, so outside its metadata a wrong type is left to validation.
  const fault = shapeFaults(definition, value, listers).find(({ code, path }) =>
    code === "unknown-field"
      ? isStrict && !strategy.custom
      : !strategy.custom || code === "limit" || path[0] === "metadata",
  );
  if (fault) return describeIssue(fault);
  const { kubernetesVersion, featureGates } = listers.store.options;
  const options = { kubernetesVersion, featureGates };
  const report = read(definition, value, options);
  const object = {
    ...(toPlain(storedForm(definition, strategy, report, contextOf(report, options))) as Fields),
    apiVersion,
    kind,
  } as Fields;
  // A custom resource's validator stands a name in for the one that the server will generate.
  if (isObject(object.metadata) && !textAt(patched, "metadata", "name")) delete object.metadata.name;
  return object;
}
