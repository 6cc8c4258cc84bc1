import { loadChecker } from "../../check/load-checker.js";
import { findInputs, type Input, readInput } from "../inputs.js";
import { createReporter } from "../reporters/index.js";
import { count } from "../terminal.js";
import { EXIT_INVALID, EXIT_USAGE, UsageError } from "../usage.js";
import { CustomKinds } from "./custom-kinds.js";
import { Progress } from "./progress.js";
import type { Reporter, Summary } from "./resource.js";
import { HELP, readSettings, type Settings } from "./settings.js";
import { findSubjects, newResource, type Subject } from "./subjects.js";
import { judge } from "./verdict.js";

/** Objects are parsed, checked and let go this many at a time, so that memory holds little more than the text. */
const BATCH_SIZE = 200;

interface File {
  input: Input;
  content: string | UsageError;
}

async function readFiles(inputs: Input[]): Promise<File[]> {
  const files: File[] = [];
  for (const input of inputs)
    files.push({ input, content: await readInput(input).catch((error: UsageError) => error) });
  return files;
}

function subjectsOf({ input, content }: File): Iterable<Subject> {
  if (typeof content === "string") return findSubjects(input, content);
  return [{ resource: { ...newResource(input.name), status: "error", reason: content.message } }];
}

function applySkip(subject: Subject, { skip }: Settings): Subject {
  const { resource } = subject;
  if (skip.size === 0 || !resource.kind) return subject;
  const names = [resource.kind, `${resource.apiVersion}/${resource.kind}`];
  if (!names.some((name) => skip.has(name.toLowerCase()))) return subject;
  return { resource: { ...resource, status: "skipped", reason: "named by --skip" } };
}

class Run {
  readonly summary: Summary = { files: 0, valid: 0, invalid: 0, skipped: 0, error: 0, warnings: 0 };
  /** Those that an option skips count too: the user knows of them. */
  objects: number = 0;
  readonly #progress: Progress = new Progress(process.stderr);

  constructor(
    private readonly settings: Settings,
    private readonly reporter: Reporter,
    private readonly customKinds: CustomKinds,
  ) {}

  async validate(files: File[]): Promise<void> {
    const batch: Subject[] = [];
    for (const file of files) {
      this.summary.files++;
      for (const subject of subjectsOf(file)) {
        if (subject.place) this.objects++;
        if (batch.push(applySkip(subject, this.settings)) < BATCH_SIZE) continue;
        await this.#report(batch.splice(0));
        this.#progress.show(`${count(this.objects, "object")}, file ${this.summary.files} of ${files.length}`);
      }
    }
    await this.#report(batch);
    process.stdout.write(this.reporter.finish(this.summary));
  }

  async #report(batch: Subject[]): Promise<void> {
    const values = batch.map(({ value }) => value).filter((value) => value !== undefined);
    const check = await loadChecker(values, await this.customKinds.neededBy(values));
    let text = "";
    for (const subject of batch) {
      const issues = subject.value === undefined ? [] : check(subject.value, this.settings.check);
      const result = judge(subject, issues, this.settings);
      this.summary[result.resource.status]++;
      this.summary.warnings += result.resource.issues.filter(({ severity }) => severity === "warning").length;
      text += this.reporter.add(result);
    }
    this.#progress.clear();
    if (text) process.stdout.write(text);
  }
}

export async function runValidate(args: string[]): Promise<number> {
  const settings = readSettings(args);
  if (!settings) {
    process.stdout.write(HELP);
    return 0;
  }
  const customKinds = await CustomKinds.fromPaths(settings.crds);
  const files = await readFiles(await findInputs(settings.paths));
  // A CRD may come after the objects of its kind.
  for (const { input, content } of files) if (typeof content === "string") customKinds.collect(input, content);
  const run = new Run(settings, createReporter(settings), customKinds);
  await run.validate(files);
  if (run.summary.error > 0) return EXIT_USAGE;
  if (run.objects === 0) {
    throw new UsageError(`found no manifests to validate in ${settings.paths.join(", ") || "standard input"}`);
  }
  return run.summary.invalid > 0 ? EXIT_INVALID : 0;
}
