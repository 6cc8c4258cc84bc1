// The entry of dist/scripts/command.script. The commands share one script, because each needs most of the others' code.
import { runAsProcess } from "../cli/usage.js";
import { runValidate } from "../cli/validate/command.js";

const [command, ...args] = process.argv.slice(2);

void runAsProcess(async () => {
  if (command === "serve") return (await import("../cli/serve/command.js")).runServe(args);
  if (command === "render") return (await import("../cli/render/command.js")).runRender(args);
  return runValidate(args);
});
