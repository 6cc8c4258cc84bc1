// Writes a root's copy to a scratch folder, and runs kustomize on it.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative, resolve, sep } from "node:path";
import { type Outcome, runProgram } from "../../programs.js";
import { MissingProgram } from "../../usage-error.js";
import { confinedTo } from "../deployer.js";
import type { KustomizeCopy } from "./copy.js";
import { bytesOf } from "./entries.js";
import { generatorFile } from "./generator-files.js";

/** A path in the annotations that `buildMetadata` asks for. */
const ORIGIN_PATH = /^( {6,}(?:- )?)(path|configuredIn): (.+)$/gm;

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export class Workspace {
  /** Those that only a permission lets run. */
  readonly hasPlugins: boolean;
  readonly #tree: string;

  constructor(
    readonly copy: KustomizeCopy,
    private readonly scratch: string,
  ) {
    this.hasPlugins = copy.obstacles.some(({ verdict }) => verdict === "plugins");
    this.#tree = join(scratch, "tree");
  }

  pathOf(path: string): string {
    return join(this.#tree, relative(parse(path).root, path));
  }

  /** All but the charts. */
  async write(): Promise<void> {
    const { copy } = this;
    const filled = new Set<unknown>();
    for (const [path, entry] of copy.entries) {
      if (entry.role === "chart") continue;
      const content = entry.generator
        ? await generatorFile(entry, copy, copy.sources, filled)
        : (entry.text?.() ?? bytesOf(entry, copy.sources));
      writeFiles(this.pathOf(path), { ".": content });
    }
    if (this.hasPlugins) this.#linkTheRest();
  }

  /** Its texts name the repository's files, and not those of the copy. */
  async run(): Promise<{ text: string } & Pick<Outcome, "error">> {
    const { copy, hasPlugins } = this;
    const args = [
      this.pathOf(copy.folder),
      ...(hasPlugins ? ["--enable-alpha-plugins", "--enable-exec", "--load-restrictor=LoadRestrictionsNone"] : []),
      ...(copy.charts.length > 0 || hasPlugins ? ["--enable-helm"] : []),
    ];
    const confined = confinedTo(this.scratch, hasPlugins);
    const outcome =
      (await runProgram("kustomize", ["build", ...args], confined)) ??
      (await runProgram("kubectl", ["kustomize", ...args], confined));
    if (!outcome)
      throw new MissingProgram("neither kustomize nor kubectl is on the PATH, and a kustomization needs one");
    const files = [...copy.entries.values()].map(({ file }) => copy.sources.nameOf(file));
    const error = outcome.error
      ?.replace(/[^\s'"`[=]*\.kubekinds-(\d+)/g, (name, index) => files[index] ?? name)
      .replaceAll(`${this.pathOf(resolve())}/`, "")
      .replaceAll(this.#tree, "");
    return { text: this.#withTrueOrigins(String(outcome.output)), error };
  }

  #withTrueOrigins(output: string): string {
    const { entries, folder, layers } = this.copy;
    if (!layers.get(folder)?.value.buildMetadata) return output;
    return output.replace(ORIGIN_PATH, (line, start: string, key: string, name: string) => {
      const entry = entries.get(resolve(folder, name));
      if (!entry) return line;
      const { path: top = folder, base } = entry.tree ?? {};
      const own = `${key}: ${relative(top, entry.file).replaceAll(sep, "/")}`;
      const source = base ? [`repo: ${base.url}`, ...(base.revision ? [`ref: ${base.revision}`] : [])] : [];
      return start + (key === "path" ? [own, ...source] : [...source, own]).join(`\n${" ".repeat(start.length)}`);
    });
  }

  /** A plugin may read or run any file, so each folder of the copy gets a link to all that it lacks. */
  #linkTheRest(): void {
    const { entries, sources } = this.copy;
    const folders = new Set([...entries.keys()].flatMap((path) => sources.foldersAbove(path)));
    for (const folder of [...folders].filter((each) => sources.isFolder(each) && existsSync(this.pathOf(each)))) {
      const present = new Set(readdirSync(this.pathOf(folder)));
      for (const name of readdirSync(folder))
        if (!present.has(name)) symlinkSync(join(folder, name), this.pathOf(join(folder, name)));
    }
  }
}
