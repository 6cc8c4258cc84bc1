import { main } from "./cli/main.js";

// A reader such as `head` may leave early. The run goes on, so that the exit status is still the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await main(process.argv.slice(2));
