// The whole of validation, with nothing of Node's in it: documents -> objects -> verdicts -> positions -> ignores.
// The command line finds and reads the texts before it, and prints the results after it.
import type { Cluster, KindLoader } from "@kubekinds/cluster/internal";
import type { InputText, Manifest, ManifestRequest, Variables } from "@kubekinds/repository/internal";
import { CommentIgnores } from "./ignores/comments.js";
import { applyIgnores, type Ignores, unusedResult } from "./ignores/ignores.js";
import { locateIssues } from "./positions/locate-issues.js";
import type { Result } from "./result.js";
import { verdictsOn } from "./verdicts.js";

/** A result for every object, and for every text or document that gave none, in the order of the input. */
export async function* validateTexts(inputs: readonly InputText[], options: PipelineOptions): AsyncGenerator<Result> {
  const ignores = [new CommentIgnores(), ...(options.ignores ?? [])];
  for (const set of options.together ? [inputs] : inputs.map((input) => [input])) {
    const own = !options.together && set[0] && (await options.contextOf?.(set[0]));
    for (const verdict of await verdictsOn(set, own ? { ...options, context: own } : options)) {
      const result = await locateIssues(verdict, options);
      applyIgnores(verdict.manifest, result, ignores);
      verdict.manifest.release();
      const { resource } = result;
      if (options.warningsAsErrors) for (const issue of resource.issues) issue.severity = "error";
      if (resource.issues.some(({ severity }) => severity === "error")) resource.status = "invalid";
      yield result;
    }
  }
  const { unusedIgnores = "warning" } = options;
  if (unusedIgnores === "ignore") return;
  for (const unused of ignores.flatMap((each) => [...each.unused()])) yield unusedResult(unused, unusedIgnores);
}

export interface PipelineOptions {
  /** What each set is applied to: the kinds, the options, and the objects that are already there. */
  context: Cluster<KindLoader>;
  /** Takes the place of `context` for a text that is a set of its own, and may have other kinds than the rest. */
  contextOf?: (input: InputText) => Promise<Cluster<KindLoader>>;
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
