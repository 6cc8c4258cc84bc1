import type { Fields } from "@kubekinds/runtime/internal";
import type { Outcome } from "../../programs.js";

export interface ReleaseName {
  name: string;
  namespace: string | undefined;
  chartName: string | undefined;
  /** The paths of its chart and its files of values, and the values, tell it from its namesakes in other clusters. */
  place: string;
  values: readonly string[];
}

/** What helm made of a release. */
export interface Installed extends ReleaseName {
  text: string;
  /** Those whose CRDs are among its templates, each as `group/version/Kind`. */
  templatedKinds: readonly string[];
}

/** What a chart sees of the cluster that it is deployed to. */
export interface ChartCluster {
  /** Such as `v1.34.0`. */
  kubernetesVersion: string;
  /** Each group-version, alone and with each of its kinds: those of Kubernetes, and those of these groups. */
  apiVersions(groups: readonly string[], release: ReleaseName): Promise<string[]>;
  /** As they are stored, and with `standIn` for each unknown value. With no `kinds`, of all. `own` wins over a namesake. */
  objects(kinds: readonly string[] | undefined, standIn: string, own: Installed | undefined): Promise<Fields[]>;
  /** Undefined if the release is new. Its text is empty if only its objects are known. */
  installed(release: ReleaseName): Installed | undefined;
  /** For a later state of the repository, which upgrades it. */
  note(release: Installed): void;
  /** By the digest of what helm was given, since a repository is rendered again once its CRDs are known. */
  outcomes: Map<string, Promise<Outcome | undefined>>;
}
