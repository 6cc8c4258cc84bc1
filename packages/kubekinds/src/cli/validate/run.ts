import type { KindRegistry } from "@kubekinds/cluster/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { isFolder } from "@kubekinds/repository/internal/files";
import type { Result } from "../../pipeline/result.js";
import { validateTexts } from "../../pipeline/validate-texts.js";
import { createReporter } from "../reporters/index.js";
import { Tally } from "../reporters/reporter.js";
import { count, type Output, Progress } from "../terminal.js";
import { EXIT_INVALID, EXIT_USAGE } from "../usage.js";
import { planRun, type RunSettings } from "./plan.js";

/** The report is printed this many results at a time, because each write is a system call. */
const BATCH_SIZE = 200;

/** Writes the report to `stream`, and gives the exit status. `visit` sees each result. */
export async function runPipeline(
  settings: RunSettings,
  stream: Output,
  visit?: (result: Result, kinds: KindRegistry) => void,
): Promise<number> {
  const { inputs, options, baseline, hasRoots } = await planRun(settings);
  const reporter = createReporter(settings, stream);
  const progress = new Progress(process.stderr);
  const tally = new Tally(settings.render ? undefined : inputs);
  const { summary } = tally;
  const batch: string[] = [];
  // Those that an option skips count too: the user knows of them.
  let manifests = 0;
  for await (const result of validateTexts(inputs, options)) {
    if (result.manifest?.isManifest) manifests++;
    visit?.(result, options.context.kinds);
    tally.add(result);
    if (batch.push(reporter.add(result)) < BATCH_SIZE) continue;
    progress.clear();
    stream.write(batch.splice(0).join(""));
    progress.show(`${count(manifests, "object")} checked`);
  }
  progress.clear();
  const isClean = summary.invalid + summary.error + summary.warnings === 0;
  stream.write(batch.join("") + (settings.isQuiet && isClean ? "" : reporter.finish(summary)));
  if (summary.error > 0) return EXIT_USAGE;
  // A root is a result, though it may be empty or not have been built.
  if (manifests === 0 && !settings.onlyManifests && !hasRoots) {
    const where = settings.paths.join(", ") || "standard input";
    const advice = settings.paths.some(isFolder) ? "; a module, such as app.ts, runs only if it is named" : "";
    throw new UsageError(`found no manifests to validate in ${where}${advice}`);
  }
  if (settings.updateBaseline) await baseline?.write();
  return summary.invalid > 0 ? EXIT_INVALID : 0;
}
