// The whole of validation, with nothing of Node's in it: documents -> objects -> verdicts -> positions -> ignores.
// The command line finds and reads the texts before it, and prints the results after it.
import type { InputText } from "@kubekinds/repository/internal";
import { applyIgnores, unusedResult } from "./ignores/apply.js";
import { CommentIgnores } from "./ignores/comments.js";
import type { PipelineOptions } from "./options.js";
import { locateIssues } from "./positions/locate-issues.js";
import type { Result } from "./result.js";
import { verdictsOn } from "./verdicts.js";

/** A result for every object, and for every text or document that gave none, in the order of the input. */
export async function* validateTexts(inputs: readonly InputText[], options: PipelineOptions): AsyncGenerator<Result> {
  const ignores = [new CommentIgnores(), ...(options.ignores ?? [])];
  for (const set of options.together ? [inputs] : inputs.map((input) => [input])) {
    for (const verdict of await verdictsOn(set, options)) {
      const result = locateIssues(verdict, options);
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
