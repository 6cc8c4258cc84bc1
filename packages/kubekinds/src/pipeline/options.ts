import type { CheckOptions } from "../check/options.js";
import type { Variables } from "./gitops/resolve.js";
import type { Ignores } from "./ignores/ignores.js";
import type { Subject } from "./objects/subject.js";
import type { KindSource, TypeMeta } from "./verdicts/kind-source.js";
import type { ObjectSet } from "./verdicts/object-set.js";

export interface PipelineOptions {
  /** For the check of every object. */
  check?: CheckOptions | undefined;
  /** The first that knows a kind wins. */
  kindSources?: readonly KindSource[] | undefined;
  /** What to do about a custom kind that no source knows. It ends the message. `others` are the known kinds of its group. */
  howToAdd?: ((apiVersion: string, kind: string, others: readonly TypeMeta[]) => Promise<string>) | undefined;
  /** The object that this one would replace or be applied over, or a promise of it. Undefined if it is new. */
  previous?: ((object: unknown, subject: Subject) => unknown) | undefined;
  /** Called for each text, or once for all of them under `together`. */
  openSet?: (() => ObjectSet) | undefined;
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
