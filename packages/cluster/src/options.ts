// What the options say of the cluster. The classes take the feature gates on trust, because the names of all the gates
// would be too much for a small bundle.

import type { Issue, Kind, CheckOptions as KindCheckOptions } from "@kubekinds/runtime";
import {
  didYouMean,
  FEATURE_GATES,
  NEWEST_RELEASE,
  nearest,
  optionProblem,
  requestedRelease,
  show,
} from "@kubekinds/runtime/internal";
import { asIssue, warning } from "./finding.js";
import { ASSUMED_OFF, ASSUMED_ON, WITHOUT_EFFECT } from "./other-gates.js";

let gateNames: Set<string> | undefined;

function namesIn(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Why the API server would not start with a gate set so, if it would not. */
function gateProblem(name: string, isOn: boolean, release: number): string | undefined {
  gateNames ??= new Set([
    ...FEATURE_GATES.map(([[known]]) => known),
    ...namesIn(ASSUMED_ON + ASSUMED_OFF + WITHOUT_EFFECT),
  ]);
  if (!gateNames.has(name)) {
    const suggestion = nearest(name, gateNames);
    // A newer release has gates that we cannot know of.
    const mayBeNew = release > NEWEST_RELEASE && !suggestion;
    return mayBeNew ? undefined : `${show(name)} is not a known feature gate${didYouMean(suggestion)}`;
  }
  if (typeof isOn !== "boolean") return `the feature gate ${name} is ${show(isOn)}, but must be true or false`;
  const [, addedIn = 0, lockedSince = Infinity] = FEATURE_GATES.find(([[known]]) => known === name) ?? [];
  if (release < addedIn) return `the feature gate ${name} came in Kubernetes 1.${addedIn}, so 1.${release} lacks it`;
  if (!isOn && release >= lockedSince) return `the feature gate ${name} is always on since Kubernetes 1.${lockedSince}`;
}

export function featureGatesProblem(options: CheckOptions): string | undefined {
  for (const [name, isOn] of Object.entries(options.featureGates ?? {})) {
    const problem = gateProblem(name, isOn, requestedRelease(options));
    if (problem) return problem;
  }
}

/** The ways in which the checks will differ from the cluster that the options describe. */
export function clusterNotices(options: CheckOptions): string[] {
  const release = requestedRelease(options);
  const notices: string[] = [];
  if (release > NEWEST_RELEASE) {
    notices.push(
      `Kubernetes 1.${release} is newer than this kubekinds, so it is checked as 1.${NEWEST_RELEASE}, ` +
        "and unknown fields and API versions are only warnings",
    );
  }
  for (const [name, isOn] of Object.entries(options.featureGates ?? {})) {
    if (namesIn(isOn ? ASSUMED_OFF : ASSUMED_ON).includes(name))
      notices.push(
        `the feature gate ${name} is not followed, so objects are checked as if it were ${isOn ? "off" : "on"}`,
      );
  }
  return notices;
}

/** The notices as issues. A call gives them once, however many objects it checks. */
export function clusterWarnings(options: CheckOptions): Issue[] {
  return clusterNotices(options).map((message) => asIssue(warning("unchecked", [], message)));
}

export interface CheckOptions extends KindCheckOptions {
  /** Further kinds, from `compileCrds` or from generated classes. They take precedence over the shipped ones. */
  kinds?: readonly Kind[] | undefined;
}

type Level = "privileged" | "baseline" | "restricted";

export interface ClusterOptions extends CheckOptions {
  /** Where the objects go that name no namespace. Default: `"default"`, as in kubectl. */
  namespace?: string | undefined;
  /** Also warn of names and selectors that lead to nothing in the set or its context. */
  references?: boolean | undefined;
  /** The Pod Security level that is enforced where a Namespace's labels name none. Default: `"privileged"`. */
  podSecurity?: Level | `${Level}:${"latest" | `v1.${number}`}` | undefined;
}

export const DEFAULT_NAMESPACE = "default";

/** Completes "… must be" for the first option that is wrong. */
export function wrongClusterOption({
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

/** Why nothing can be checked with these options, if that is so. */
export function optionsIssue<Options extends ClusterOptions>(
  options: Options,
  wrong?: [option: keyof Options & string, expected: string],
): Issue | undefined {
  const [option, expected] = wrong ?? wrongClusterOption(options) ?? [];
  const message = option
    ? `${option} is ${show(options[option])}, but must be ${expected}`
    : (optionProblem(options, requestedRelease(options)) ?? featureGatesProblem(options));
  return message
    ? { path: [], field: "", code: "options", message, severity: "error", source: "apiserver" }
    : undefined;
}
