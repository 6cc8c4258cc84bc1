import { validateTexts } from "../../pipeline/validate-texts.js";
import { readFlags } from "../options/flags.js";
import { readSettings } from "../options/settings.js";
import { createReporter } from "../reporters/index.js";
import { ReportLimit } from "../reporters/limit.js";
import type { Summary } from "../reporters/reporter.js";
import { count } from "../terminal.js";
import { EXIT_INVALID, EXIT_USAGE, UsageError } from "../usage.js";
import { planRun } from "./plan.js";
import { Progress } from "./progress.js";

/** The report is printed this many results at a time, because each write is a system call. */
const BATCH_SIZE = 200;

export async function runValidate(args: string[]): Promise<number> {
  const flags = readFlags(args);
  if (flags.help) {
    process.stdout.write((await import("../options/help.js")).validateHelp());
    return 0;
  }
  const settings = await readSettings(flags);
  const { inputs, options } = await planRun(settings);
  const reporter = createReporter(settings);
  const progress = new Progress(process.stderr);
  const summary: Summary = { files: 0, valid: 0, invalid: 0, skipped: 0, error: 0, warnings: 0 };
  const limit = new ReportLimit();
  const files = new Set<string>();
  const batch: string[] = [];
  // Those that an option skips count too: the user knows of them.
  let manifests = 0;
  for await (const result of validateTexts(inputs, options)) {
    if (result.isManifest) manifests++;
    summary.files = files.add(result.resource.file).size;
    summary[result.resource.status]++;
    summary.warnings += result.resource.issues.filter(({ severity }) => severity === "warning").length;
    limit.apply(result.resource);
    if (result.resource.omitted) summary.omitted = (summary.omitted ?? 0) + result.resource.omitted;
    if (batch.push(reporter.add(result)) < BATCH_SIZE) continue;
    progress.clear();
    process.stdout.write(batch.splice(0).join(""));
    progress.show(`${count(manifests, "object")} checked`);
  }
  progress.clear();
  process.stdout.write(batch.join("") + reporter.finish(summary));
  if (summary.error > 0) return EXIT_USAGE;
  if (manifests === 0) {
    throw new UsageError(`found no manifests to validate in ${settings.paths.join(", ") || "standard input"}`);
  }
  return summary.invalid > 0 ? EXIT_INVALID : 0;
}
