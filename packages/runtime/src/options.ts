import type { CheckOptions } from "./issue.js";
import { describeReleases, NEWEST_RELEASE, OLDEST_RELEASE, parseMinorVersion } from "./release.js";
import { show } from "./show.js";

/** The minor version that the options name, which may be newer than any shipped. NaN if they name none. */
export function requestedRelease({ kubernetesVersion }: CheckOptions): number {
  return kubernetesVersion === undefined ? NEWEST_RELEASE : parseMinorVersion(kubernetesVersion);
}

/** The options that take one of a few words. */
const CHOICES = { unknownFields: ["error", "warning", "ignore"], level: ["full", "schema"], subresource: ["status"] };

/** Why nothing can be checked with these options, if that is so. */
export function optionProblem(options: CheckOptions, release: number): string | undefined {
  const problem = (name: keyof CheckOptions, expected: string): string =>
    `${name} is ${show(options[name])}, but must be ${expected}`;
  if (!(release >= OLDEST_RELEASE))
    return problem("kubernetesVersion", `a string that names ${describeReleases()}, or newer`);
  let name: keyof typeof CHOICES;
  for (name in CHOICES) {
    const choice = options[name];
    if (choice && !CHOICES[name].includes(choice)) return problem(name, CHOICES[name].map(show).join(" or "));
  }
}
