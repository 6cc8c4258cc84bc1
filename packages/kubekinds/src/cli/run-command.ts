import { printable, UsageError } from "@kubekinds/repository/internal";
import { EXIT_USAGE } from "./usage.js";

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
