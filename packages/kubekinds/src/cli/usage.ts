import { type ParseArgsConfig, parseArgs } from "node:util";
import { printable, UsageError } from "@kubekinds/repository/internal";
import { didYouMean, nearest } from "@kubekinds/runtime/internal";

export const EXIT_INVALID = 1;
export const EXIT_USAGE = 2;

type Options = NonNullable<ParseArgsConfig["options"]>;
export type Parsed<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given; allowPositionals: true }>>;

export function parseOptions<const Given extends Options>(args: string[], options: Given): Parsed<Given> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const { message } = error as Error;
    const unknown = /^Unknown option '(.*?)'/.exec(message)?.[1];
    if (unknown === undefined) throw new UsageError(message);
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(`there is no option ${unknown}${didYouMean(nearest(unknown, known)) || "; see --help"}`);
  }
}

export function oneOf<const Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw new UsageError(`${option} is "${value}", but it takes one of ${choices.join(", ")}`);
  return choice;
}

/** The other packages know no flags, so the flag that led to their error is put before it here. */
export async function blaming<Result>(flag: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(flag + error.message) : error;
  }
}

/** The exit status of a command. Whatever it throws is printed. */
export async function statusOf(command: () => Promise<number>): Promise<number> {
  try {
    return await command();
  } catch (error) {
    // Anything but a UsageError is a fault of ours, and its stack helps to report it. Status 1 would read as a verdict.
    const text = error instanceof UsageError ? error.message : error instanceof Error ? error.stack : error;
    process.stderr.write(`kubekinds: ${String(text).split("\n").map(printable).join("\n")}\n`);
    return EXIT_USAGE;
  }
}

/** Runs a command as all that this process does. */
export async function runAsProcess(command: () => Promise<number>): Promise<void> {
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early. The run goes on, so that the exit status is still the verdict.
    if (code === "EPIPE" || process.exitCode === EXIT_USAGE) return;
    process.stderr.write(`kubekinds: cannot write to standard output: ${message}\n`);
    process.exitCode = EXIT_USAGE;
  });
  // There is nowhere left to say that standard error failed, and the verdict does not depend on it.
  process.stderr.on("error", () => {});

  const status = await statusOf(command);
  process.exitCode ??= status;
}
