import type { CheckOptions } from "../check/options.js";

type Level = "privileged" | "baseline" | "restricted";

export interface SetOptions extends CheckOptions {
  /** Where the objects go that name no namespace. Default: `"default"`, as in kubectl. */
  namespace?: string | undefined;
  /** Also warn of names and selectors that lead to nothing in the set or its context. */
  references?: boolean | undefined;
  /** The Pod Security level that is enforced where a Namespace's labels name none. Default: `"privileged"`. */
  podSecurity?: Level | `${Level}:${"latest" | `v1.${number}`}` | undefined;
}

export const DEFAULT_NAMESPACE = "default";

/** Completes "… must be" for the first option that is wrong. */
export function wrongSetOption({
  namespace,
  podSecurity,
}: {
  namespace?: unknown;
  podSecurity?: unknown;
}): [option: "namespace" | "podSecurity", expected: string] | undefined {
  const fits = (value: unknown, pattern: RegExp): boolean =>
    value === undefined || (typeof value === "string" && pattern.test(value));
  if (!fits(namespace, /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/)) return ["namespace", "the name of a namespace"];
  if (!fits(podSecurity, /^(?:privileged|baseline|restricted)(?::(?:latest|v1\.(?:0|[1-9]\d*)))?$/)) {
    return ["podSecurity", 'privileged, baseline or restricted, with or without a version as in "baseline:v1.34"'];
  }
}
