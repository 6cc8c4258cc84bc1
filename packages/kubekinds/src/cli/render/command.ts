import { excluder, findInputs } from "@kubekinds/repository/internal/files";
import { namedModules, type Session } from "../modules/session.js";
import { runInHost } from "../modules/start-host.js";
import { readFlags } from "../options/flags.js";
import { optionLines } from "../options/help.js";
import { readSettings, type Settings } from "../options/settings.js";
import { OPTIONS } from "../options/table.js";
import { count, say } from "../terminal.js";
import { EXIT_INVALID } from "../usage.js";
import { variablesOf } from "../validate/plan.js";
import { runPipeline } from "../validate/run.js";
import { inApplyOrder } from "./order.js";
import { type Entry, type Outcome, outcomesOf } from "./printout.js";

const { configSchema: _, ...RENDER_OPTIONS } = {
  ...OPTIONS,
  render: { ...OPTIONS.render, help: "Also build what a module's objects deploy. With --no-render, build nothing" },
  output: { ...OPTIONS.output, help: "The format of the report on standard error" },
};

const HELP = `Usage: kubekinds render [OPTIONS] [FILE | FOLDER | GLOB | -]...

Prints as YAML what would be applied: the default export of each module that is named, the output
of kustomize, Helm, Flux and Argo CD, and any other manifest. It checks all that, and prints invalid objects too.
Standard error has the report, and says what is left out and why.

Options:
${optionLines(RENDER_OPTIONS)}

The exit status is that of validate, and 1 if something that would be applied is left out.

Examples:
  kubekinds render app.ts > app.yaml && kubectl apply -f app.yaml
  kubekinds render clusters/production
`;

/** People exclude manifests that they do deploy, and `kubectl apply --prune` would delete those. */
async function exclusions({ paths, exclude }: Settings): Promise<Outcome[]> {
  if (exclude.length === 0) return [];
  const isExcluded = await excluder(exclude);
  const files = (await findInputs(paths)).filter(({ path }) => path !== undefined && isExcluded(path));
  const which = `${count(files.length, "file")} (${files[0]?.name}${files.length > 1 ? " and others" : ""})`;
  return files.length > 0
    ? [{ note: `exclude leaves out ${which}, unless a root uses ${files.length > 1 ? "them" : "it"}` }]
    : [];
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
  const settings = {
    ...given,
    render,
    isQuiet,
    buildsNothingForModules: !given.render,
    runModules: session?.runModules,
  };
  const entries: Entry[] = [];
  const status = await runPipeline(settings, process.stderr, ({ manifest, resource }, kinds) => {
    if (manifest) entries.push({ manifest, resource, kinds });
  });
  const outcomes = [...(await exclusions(settings)), ...outcomesOf(entries, variablesOf(settings))];
  for (const note of new Set(outcomes.flatMap(({ note }) => note ?? []))) say(`kubekinds: ${note}`, process.stderr);
  const ordered = inApplyOrder(
    outcomes.flatMap(({ document }) => document ?? []),
    settings.namespace,
  );
  (session?.stdout ?? process.stdout).write(ordered.map(({ text }) => text).join("---\n"));
  return status || (outcomes.some(({ isLoss }) => isLoss) ? EXIT_INVALID : 0);
}
