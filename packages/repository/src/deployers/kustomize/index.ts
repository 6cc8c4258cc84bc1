// Builds kustomize roots. A kustomization of ours wraps the user's: it asks for each object's origin, and adds what a
// Flux Kustomization would.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative, resolve } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import { mayHoldSecret } from "../../documents/secrets/detect.js";
import { inScratchFolder, runProgram } from "../../programs.js";
import { UsageError } from "../../usage-error.js";
import {
  confinedTo,
  type Deployer,
  NotBuilt,
  type Output,
  type RenderOptions,
  type Root,
  uncheckedWarning,
} from "../deployer.js";
import { ChartCopy } from "../helm/copy.js";
import { explainHelm, valuesIn } from "../helm/errors.js";
import { redact, scalarsIn } from "../redact.js";
import type { SourceFiles } from "../source-files.js";
import { KustomizeCopy } from "./copy.js";
import { generatorFile, IGNORED_CONTENT } from "./generator-files.js";
import { type Origins, splitOrigins, traceKustomize } from "./trace.js";

/** A JSON patch names no kind, so one that edits `data` may be a Secret's. */
const isSensitive = (text: string): boolean => mayHoldSecret(text) || /\/data\b/.test(text);

/** Kustomize nests the cause inside a phrase for each level of bases, and may quote the text that it failed on. */
function explain(error: string, copy: KustomizeCopy, charts: ChartCopy, sources: SourceFiles): NotBuilt {
  const secrets = copy.settings.flatMap((each) => [
    ...scalarsIn([each.secretGenerator, each.literals, each.valuesInline]),
    ...scalarsIn([each.helmCharts].flat().map((chart) => (chart as Fields | undefined)?.valuesInline)),
    ...scalarsIn(each).filter(isSensitive),
  ]);
  const names = [...copy.files].map((file) => sources.nameOf(file));
  for (const { file, role, text: written } of copy.entries.values()) {
    const text = written?.() ?? sources.input(file).text;
    if (role === "values") secrets.push(valuesIn(text).join("\n"));
    else if (role === "generated" || (role && isSensitive(text))) secrets.push(text);
    for (const { reference, view, problems } of role === "resource" ? sources.manifests(file) : [])
      if (problems.length === 0) names.push(...scalarsIn(view?.mask?.reference(reference) ?? reference));
  }
  const cause = error
    .slice(Math.max(0, error.search(/^error: /im)))
    .replace(/^error: /i, "")
    .replace(/^.*(?:accumulation of path|make target for path|accumulating resources from) '[^']*': /s, "")
    .replace(/\\+"/g, '"');
  const [helm, isHelms] = cause.split(/: unable to run: 'helm /);
  if (isHelms?.startsWith("template")) return explainHelm(helm as string, charts, secrets);
  if (isHelms?.includes("executable file not found"))
    throw new UsageError("helm is not on the PATH, and a chart needs it");
  const message = redact(isHelms ? (helm as string) : cause, [...secrets, ...charts.secrets()], names);
  // The cause may lie in a download, in a plugin, or in a value that we made up.
  const isUnsure = copy.obstacles.length > 0 || cause.includes(IGNORED_CONTENT);
  return new NotBuilt(isUnsure ? "unchecked" : "invalid", `kustomize says: ${message}`);
}

/** A plugin may read or run any file, so each folder of the copy gets a link to all that it lacks. */
function linkTheRest(copy: KustomizeCopy, inCopy: (path: string) => string, sources: SourceFiles): void {
  const folders = new Set([...copy.entries.keys()].flatMap((path) => sources.foldersAbove(path)));
  for (const folder of [...folders].filter((each) => sources.isFolder(each) && existsSync(inCopy(each)))) {
    const present = new Set(readdirSync(inCopy(folder)));
    for (const name of readdirSync(folder))
      if (!present.has(name)) symlinkSync(join(folder, name), inCopy(join(folder, name)));
  }
}

async function build(
  copy: KustomizeCopy,
  wrapper: string,
  scratch: string,
  sources: SourceFiles,
  options: RenderOptions,
): Promise<Output & { origins: Origins }> {
  const tree = join(scratch, "tree");
  const inCopy = (path: string): string => join(tree, relative(parse(path).root, path));
  const charts = new ChartCopy(sources, options, scratch);
  const filled = new Set<unknown>();
  for (const [path, entry] of copy.entries) {
    const { file, role, text } = entry;
    mkdirSync(dirname(inCopy(path)), { recursive: true });
    if (role === "chart") await charts.add(dirname(file), inCopy(path));
    else if (role === "generated") writeFileSync(inCopy(path), await generatorFile(entry, copy, sources, filled));
    else writeFileSync(inCopy(path), text?.() ?? sources.bytes(file, entry.place));
  }
  const hasPlugins = copy.needs("plugins");
  if (hasPlugins) linkTheRest(copy, inCopy, sources);
  const args = [
    inCopy(wrapper),
    ...(hasPlugins ? ["--enable-alpha-plugins", "--enable-exec", "--load-restrictor=LoadRestrictionsNone"] : []),
    ...(copy.hasCharts || hasPlugins ? ["--enable-helm"] : []),
  ];
  const confined = confinedTo(scratch, options.fetch || hasPlugins);
  if (!copy.unseen && !hasPlugins) confined.env.GIT_ALLOW_PROTOCOL = "";
  const outcome =
    (await runProgram("kustomize", ["build", ...args], confined)) ??
    (await runProgram("kubectl", ["kustomize", ...args], confined));
  if (!outcome) throw new UsageError("neither kustomize nor kubectl is on the PATH, and a kustomization needs one");
  if (outcome.error === undefined) {
    const locate = (path: string): string | undefined => copy.entries.get(resolve(wrapper, path))?.file;
    return { ...splitOrigins(String(outcome.output), locate), issues: uncheckedWarning(charts.warning) };
  }
  const files = [...copy.entries.values()].map(({ file }) => sources.nameOf(file));
  const named = outcome.error
    .replace(/[^\s'"`[=]*\.kubekinds-(\d+)/g, (name, index) => files[index] ?? name)
    .replaceAll(`${inCopy(resolve())}/`, "")
    .replaceAll(tree, "");
  throw explain(named, copy, charts, sources);
}

/** `fields` are those of the wrapping kustomization, with absolute paths. All but the paths are written in `file`. */
export function kustomizeRoot(
  name: string,
  file: string,
  fields: Fields,
  sources: SourceFiles,
  options: RenderOptions,
): Root {
  // Kustomize refuses a base that lies above its user, so this lies beside everything.
  const wrapper = join(parse(file).root, ".kubekinds-root");
  const copy = new KustomizeCopy(sources);
  copy.addKustomization({ ...fields, buildMetadata: ["originAnnotations"] }, wrapper, file, "kustomization.yaml");
  if (copy.unseen && copy.hasCharts)
    copy.obstacles.push(new NotBuilt("plugins", "what it downloads could make helm run any program", copy.unseen));
  return {
    name,
    files: copy.files,
    async build() {
      const obstacle =
        copy.obstacles.find(({ verdict }) => verdict === "invalid") ??
        copy.obstacles.find(({ verdict }) => !options[verdict as "fetch" | "plugins"]);
      if (obstacle) throw obstacle;
      if (copy.entries.size === 1 && !copy.needs("fetch")) return { text: "" };
      const { origins, ...output } = await inScratchFolder((scratch) =>
        build(copy, wrapper, scratch, sources, options),
      );
      const standIn = [...copy.entries.values()].some(({ generator }) => generator) ? IGNORED_CONTENT : undefined;
      return {
        ...output,
        standIn,
        trace: traceKustomize(origins, [...new Set([...copy.editors, file])], file, sources),
      };
    },
  };
}

export const deployer: Deployer =
  (sources, options) =>
  ({ file }) => {
    const value = sources.documents(file)[0]?.value;
    // Flux's kind of the same name is often kept in a file of this name.
    if (textAt(value, "kind") === "Component" || textAt(value, "apiVersion")?.includes(".fluxcd.io/")) return [];
    return [kustomizeRoot(dirname(sources.nameOf(file)), file, { resources: [dirname(file)] }, sources, options)];
  };
