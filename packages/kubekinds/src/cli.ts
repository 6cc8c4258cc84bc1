import { main } from "./cli/main.js";
import { EXIT_USAGE } from "./cli/usage.js";

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early. The run goes on, so that the exit status is still the verdict.
  if (code === "EPIPE" || process.exitCode === EXIT_USAGE) return;
  process.stderr.write(`kubekinds: cannot write to standard output: ${message}\n`);
  process.exitCode = EXIT_USAGE;
});
// There is nowhere left to say that standard error failed, and the verdict does not depend on it.
process.stderr.on("error", () => {});

const status = await main(process.argv.slice(2));
process.exitCode ??= status;
