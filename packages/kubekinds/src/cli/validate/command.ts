import { namedModules, type Session } from "../modules/session.js";
import { readFlags } from "../options/flags.js";
import { readSettings } from "../options/settings.js";
import { runPipeline } from "./run.js";

export async function runValidate(args: string[], session?: Session): Promise<number> {
  const flags = readFlags(args);
  if (flags.help) {
    process.stdout.write((await import("../options/help.js")).validateHelp());
    return 0;
  }
  if (flags.given.configSchema) {
    process.stdout.write(`${JSON.stringify((await import("../../config-schema.js")).configSchema(), null, 2)}\n`);
    return 0;
  }
  const modules = namedModules(flags);
  if (modules.length > 0 && !session)
    return (await import("../modules/start-host.js")).runInHost("validate", args, modules);
  const settings = { ...(await readSettings(flags)), runModules: session?.runModules };
  return runPipeline(settings, session?.stdout ?? process.stdout);
}
