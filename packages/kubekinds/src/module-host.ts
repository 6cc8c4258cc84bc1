// The process in which `validate` and `render` run modules. cli/modules/start-host.ts starts it.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { InputText } from "@kubekinds/repository/internal";
import { isOwnFault } from "./cli/modules/failure.js";
import { ModuleRunner } from "./cli/modules/run-modules.js";
import { namedModules, OUTPUT_DESCRIPTOR, type Session } from "./cli/modules/session.js";
import { readFlags } from "./cli/options/flags.js";
import { runRender } from "./cli/render/command.js";
import { EXIT_USAGE, statusOf } from "./cli/usage.js";
import { runValidate } from "./cli/validate/command.js";

// The arguments are taken away, since they are not the module's.
const [colour, command, ...args] = process.argv.splice(2);
const names = namedModules(readFlags(args));
const named = new Set(names.map((name) => resolve(name)));
const runner = new ModuleRunner(names);
const session: Session = {
  stdout: {
    write: (text) => writeFileSync(OUTPUT_DESCRIPTOR, text),
    isTTY: colour === "colour",
    hasColors: () => true,
  },
  async runModules(texts) {
    const results: InputText[] = [];
    for (const text of texts)
      results.push(text.unread?.isModule && named.has(resolve(text.name)) ? await runner.run(text) : text);
    return results;
  },
};

const { exit } = process;
let status = EXIT_USAGE;
// The user's code may lie far below a library's in a stack.
Error.stackTraceLimit = 100;
// What a module leaves running can neither end the command nor decide its status.
process.exit = (() => {}) as never;
const ownFault = new Promise<never>((_, reject) => {
  process.on("uncaughtException", (error) => isOwnFault(error) && reject(error));
});
process.on("exit", () => {
  process.exitCode = status;
});
status = await statusOf(() =>
  Promise.race([ownFault, (command === "render" ? runRender : runValidate)(args, session)]),
);
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.removeAllListeners("exit");
exit(status);
