/** Where a project's makers keep their CRDs. */
export interface Pointer {
  /** A git URL. */
  repository: string;
  /** Globs from the repository's root. Documents other than CRDs are passed over. */
  paths: string[];
  /** A kustomization that lists releases of other repositories on GitHub. The `paths` are then looked for in those. */
  components?: string | undefined;
}

/** An entry of the catalogue. */
export interface Project extends Pointer {
  title: string;
  /** What `kubekinds add` takes if it is given no version. */
  tag: string;
  groups: string[];
  /** Only where it shares a group with another project. */
  kinds?: string[];
  /** An SPDX identifier. */
  license: string;
}
