// What the options say of the cluster: its release and its feature gates. The classes take these on trust, because the
// names of all the gates would be too much for a small bundle.
import type { CheckOptions, Issue } from "@kubekinds/runtime";
import {
  didYouMean,
  FEATURE_GATES,
  NEWEST_RELEASE,
  nearest,
  requestedRelease,
  show,
} from "@kubekinds/runtime/internal";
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

/** The issues, and the notices as warnings. A call gives them once, however many objects it checks. */
export function addClusterWarnings(issues: Issue[], options: CheckOptions | undefined): Issue[] {
  if (!options || issues.some(({ code }) => code === "options")) return issues;
  for (const message of clusterNotices(options))
    issues.push({ path: [], field: "", code: "unchecked", message, severity: "warning", source: "apiserver" });
  return issues;
}
