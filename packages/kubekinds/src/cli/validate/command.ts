import { UsageError } from "@kubekinds/repository/internal";
import { validateTexts } from "../../pipeline/validate-texts.js";
import { readFlags } from "../options/flags.js";
import { readSettings } from "../options/settings.js";
import { createReporter } from "../reporters/index.js";
import { Tally } from "../reporters/reporter.js";
import { count, Progress } from "../terminal.js";
import { EXIT_INVALID, EXIT_USAGE } from "../usage.js";
import { planRun } from "./plan.js";

/** The report is printed this many results at a time, because each write is a system call. */
const BATCH_SIZE = 200;

export async function runValidate(args: string[]): Promise<number> {
  const flags = readFlags(args);
  if (flags.help) {
    process.stdout.write((await import("../options/help.js")).validateHelp());
    return 0;
  }
  if (flags.given.configSchema) {
    process.stdout.write(`${JSON.stringify((await import("../../config-schema.js")).configSchema(), null, 2)}\n`);
    return 0;
  }
  const settings = await readSettings(flags);
  const { inputs, options, baseline } = await planRun(settings);
  const reporter = createReporter(settings);
  const progress = new Progress(process.stderr);
  const tally = new Tally(settings.render ? undefined : inputs);
  const { summary } = tally;
  const batch: string[] = [];
  // Those that an option skips count too: the user knows of them.
  let manifests = 0;
  for await (const result of validateTexts(inputs, options)) {
    if (result.isManifest) manifests++;
    tally.add(result.resource);
    if (batch.push(reporter.add(result)) < BATCH_SIZE) continue;
    progress.clear();
    process.stdout.write(batch.splice(0).join(""));
    progress.show(`${count(manifests, "object")} checked`);
  }
  progress.clear();
  process.stdout.write(batch.join("") + reporter.finish(summary));
  if (summary.error > 0) return EXIT_USAGE;
  // A root that was not built is a result, though it gave no manifest.
  if (manifests === 0 && !settings.onlyManifests && !inputs.some(({ rootIssue }) => rootIssue)) {
    throw new UsageError(`found no manifests to validate in ${settings.paths.join(", ") || "standard input"}`);
  }
  if (settings.updateBaseline) await baseline?.write();
  return summary.invalid > 0 ? EXIT_INVALID : 0;
}
