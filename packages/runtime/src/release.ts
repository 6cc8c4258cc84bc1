import releases from "../data/releases.json" with { type: "json" };

// A release is its minor version: 34 stands for Kubernetes 1.34.
export const OLDEST_RELEASE: number = releases.oldest;
export const NEWEST_RELEASE: number = releases.newest;

/** Takes `1.34`, and what `kubectl version` prints, such as `v1.34.3-gke.1`. NaN for anything else. */
export function parseMinorVersion(version: unknown): number {
  return Number(typeof version === "string" ? /^v?1\.(\d\d)(?:$|[.+])/.exec(version)?.[1] : undefined);
}

/** As `parseMinorVersion`, but undefined unless the release is shipped. */
export function parseRelease(version: unknown): number | undefined {
  const release = parseMinorVersion(version);
  return release >= OLDEST_RELEASE && release <= NEWEST_RELEASE ? release : undefined;
}

export function describeReleases(since: number = OLDEST_RELEASE, until: number = NEWEST_RELEASE): string {
  return since === until ? `Kubernetes 1.${since}` : `Kubernetes 1.${since} to 1.${until}`;
}
