import { type Manifest, renderedForm, type Variables } from "@kubekinds/repository/internal";
import { isObject } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { isApplied } from "../../pipeline/verdicts.js";
import { namedModules, type Session } from "../modules/session.js";
import { runInHost } from "../modules/start-host.js";
import { readFlags } from "../options/flags.js";
import { optionLines } from "../options/help.js";
import { readSettings } from "../options/settings.js";
import { OPTIONS } from "../options/table.js";
import { describeResource } from "../reporters/wording.js";
import { say } from "../terminal.js";
import { EXIT_INVALID } from "../usage.js";
import { variablesOf } from "../validate/plan.js";
import { runPipeline } from "../validate/run.js";
import { type Document, inApplyOrder } from "./order.js";

const { configSchema: _, ...RENDER_OPTIONS } = {
  ...OPTIONS,
  render: { ...OPTIONS.render, help: "Also build what a module's objects deploy. With --no-render, build nothing" },
  output: { ...OPTIONS.output, help: "The format of the report on standard error" },
};

const HELP = `Usage: kubekinds render [OPTIONS] [FILE | FOLDER | GLOB | -]...

Prints as YAML what would be applied: the default export of each module that is named, the output
of kustomize, Flux and helm, and any other manifest. It checks all that as validate --render does,
and reports to standard error. What could be rendered is printed, even if it is invalid.

Options:
${optionLines(RENDER_OPTIONS)}

The exit status is that of validate, and 1 if an object had to be left out.

Examples:
  kubekinds render app.ts > app.yaml && kubectl apply -f app.yaml
  kubekinds render clusters/production
`;

/** The object with its YAML, unless it has to be left out. */
function documentOf(manifest: Manifest, variables: Variables | undefined): { document?: Document; note?: string } {
  const { value, ...rest } = renderedForm(manifest, variables);
  try {
    return isObject(value) ? { document: { object: value, text: toYaml([value]) }, ...rest } : rest;
  } catch (error) {
    // JSON can escape half of a surrogate pair, and YAML cannot.
    return { note: `is left out, because ${((error as Error).cause as Error).message}` };
  }
}

export async function runRender(args: string[], session?: Session): Promise<number> {
  const flags = readFlags(args, RENDER_OPTIONS);
  if (flags.help) {
    process.stdout.write(HELP);
    return 0;
  }
  const modules = namedModules(flags);
  if (modules.length > 0 && !session) return runInHost("render", args, modules);
  const given = await readSettings(flags);
  const render = flags.given.render !== false;
  const isQuiet = given.output === "pretty" && !given.verbose;
  const settings = { ...given, render, isQuiet, leavesModules: !given.render, runModules: session?.runModules };
  const variables = variablesOf(settings);
  const documents: Document[] = [];
  let isWhole = true;
  const status = await runPipeline(settings, process.stderr, ({ manifest, resource }) => {
    if (!manifest || !isApplied(manifest)) return;
    const { document, note } = documentOf(manifest, variables);
    if (note)
      say(`kubekinds: ${resource.file}:${resource.line}: ${describeResource(resource)} ${note}`, process.stderr);
    if (document) documents.push(document);
    else if (note) isWhole = false;
  });
  const ordered = inApplyOrder(documents, settings.namespace);
  (session?.stdout ?? process.stdout).write(ordered.map(({ text }) => text).join("---\n"));
  return status || (isWhole ? 0 : EXIT_INVALID);
}
