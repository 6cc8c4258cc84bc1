// Other people's charts, bases and files. Deployers get them only from here.

export interface ChartReference {
  /** A Helm repository's URL, or one that starts with oci:// and lacks the chart's name. */
  repository: string;
  name: string;
  /** A version, a range or an OCI tag. With none, the newest. */
  version?: string | undefined;
  /** Of an OCI manifest. */
  digest?: string | undefined;
}

export interface TreeReference {
  /** A git repository's. */
  url: string;
  /** A branch, a tag or a commit. With none, the remote's HEAD. */
  revision?: string | undefined;
}

/** Each gives a path that `SourceFiles` holds, or throws `NotBuilt`. */
export interface Remotes {
  /** The folder that has its Chart.yaml. */
  chart(reference: ChartReference): Promise<string>;
  /** The top folder. */
  tree(reference: TreeReference): Promise<string>;
  file(url: string): Promise<string>;
}
