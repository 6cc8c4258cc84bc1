import type { CheckOptions } from "./issue.js";
import { isObject } from "./plain.js";
import { describeReleases, NEWEST_RELEASE, OLDEST_RELEASE, parseMinorVersion } from "./release.js";
import { show } from "./show.js";

/** The minor version that the options name, which may be newer than any shipped. NaN if they name none. */
export function requestedRelease({ kubernetesVersion }: CheckOptions): number {
  return kubernetesVersion === undefined ? NEWEST_RELEASE : parseMinorVersion(kubernetesVersion);
}

/** Why nothing can be checked with these options, if that is so. */
export function optionProblem(options: CheckOptions, release: number): string | undefined {
  const { unknownFields, level, subresource, featureGates } = options;
  const problem = (name: keyof CheckOptions, expected: string): string =>
    `${name} is ${show(options[name])}, but must be ${expected}`;
  if (!(release >= OLDEST_RELEASE))
    return problem("kubernetesVersion", `a string that names one of ${describeReleases()}, or a newer one`);
  if (unknownFields && !["error", "warning", "ignore"].includes(unknownFields))
    return problem("unknownFields", '"error", "warning" or "ignore"');
  if (level && level !== "full" && level !== "schema") return problem("level", '"full" or "schema"');
  if (subresource && subresource !== "status") return problem("subresource", '"status"');
  if (featureGates && !(isObject(featureGates) && Object.values(featureGates).every((isOn) => isOn === !!isOn)))
    return problem("featureGates", "a map of names to true or false");
}
