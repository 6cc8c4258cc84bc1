import type { Cluster, KindLoader } from "@kubekinds/cluster/internal";
import type { Manifest, ManifestRequest, Variables } from "@kubekinds/repository/internal";
import type { Ignores } from "./ignores/ignores.js";

export interface PipelineOptions {
  /** What each set is applied to: the kinds, the options, and the objects that are already there. */
  context: Cluster<KindLoader>;
  /** Finds the manifest that a request changes. */
  earlier?: { find(request: ManifestRequest, kinds: KindLoader): Promise<Manifest | undefined> } | undefined;
  /** All the texts are one set. Otherwise each is. */
  together?: boolean | undefined;
  /** Kinds to pass over, such as `Secret` or `apps/v1/Deployment`, in any case. */
  skip?: readonly string[] | undefined;
  ignoreUnknownKinds?: boolean | undefined;
  ignoreUnknownGroups?: boolean | undefined;
  /** If set, `${NAME}` is read as Flux reads it, with these values. */
  variables?: Variables | undefined;
  repeatedKeys?: "error" | "warning" | undefined;
  /** They come after the comments in the text, which always count. */
  ignores?: readonly Ignores[] | undefined;
  unusedIgnores?: "error" | "warning" | "ignore" | undefined;
  warningsAsErrors?: boolean | undefined;
}
