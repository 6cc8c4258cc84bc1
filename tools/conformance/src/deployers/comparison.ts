import type { Random } from "../explore/random.js";
import type { JsonObject } from "../json.js";

export interface Repository {
  /** By path. The frame writes and commits them, on the branch `main`. */
  files: Record<string, string | Uint8Array>;
  /** The URL of the git remote `origin`. */
  remote?: string | undefined;
  /** What `kubekinds render` is given, in the repository's folder. Default: `["."]`. */
  args?: readonly string[] | undefined;
  /** The mistake that was made on purpose. It is only printed: the real program says whether it is one. */
  mistake?: string | undefined;
}

/** What a deployer would apply, or why it would not. One of our errors must match `subject`. With none, any will do. */
export type Deployed = { objects: JsonObject[] } | { refusal: string; subject?: RegExp | undefined };

export interface RealDeployer<R extends Repository = Repository> {
  /** `repository` is undefined for a folder that the command line names. `args` are those that render is given. */
  deploy(folder: string, repository: R | undefined, args: readonly string[]): Promise<Deployed>;
  /** What render is told of the cluster that it deploys to. */
  flags?: readonly string[];
  stop?(): Promise<void>;
}

/** A generator of repositories, and the real program that is asked about each. */
export interface Comparison<R extends Repository = Repository> {
  generate(random: Random): R;
  start(): Promise<RealDeployer<R>>;
  /** What is compared of an object, on both sides. Undefined leaves the object out. */
  compared?(object: JsonObject): JsonObject | undefined;
  /** The folder of the helm that `kubekinds` is to find, if it is not helm 4. */
  helmFolder?(): string;
}
