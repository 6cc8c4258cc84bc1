import type { SendingOf } from "../../applies/sending.js";
import type { Manifest } from "../../documents/manifest.js";

export interface Installation {
  name: string;
  /** Undefined for a chart that nothing deploys, which goes wherever the run's other objects do. */
  namespace: string | undefined;
  /** Whether a document of the output is from a crds/ folder. */
  isFromCrds(manifest: Manifest): boolean;
  /** The HelmRelease, if helm-controller installs it. */
  helmRelease?: unknown;
}

/** How helm sends the objects of a release. */
export function helmSending(_installation: Installation): SendingOf {
  return () => ({});
}
