// Runs the modules that the user named, and gives the pipeline each one's objects as YAML that leads back to the code.
import { readFileSync, realpathSync } from "node:fs";
import { ensure } from "@kubekinds/cluster/internal";
import type { InputText, Origin } from "@kubekinds/repository/internal";
import { decodeText } from "@kubekinds/repository/internal/files";
import { toYaml } from "@kubekinds/yaml";
import { type Exported, exportedSet } from "./exported-set.js";
import { explain, guarded } from "./failure.js";
import { ModuleLoader } from "./loader.js";
import { namespaceOf } from "./namespaces.js";
import { callsOf, placeOf } from "./provenance.js";
import { publicLiterals } from "./secrets.js";
import { type IsPublic, type Place, SourceFile } from "./source-file.js";

function originAt(place: Place, isPublic: IsPublic): Origin & { file: string } {
  const excerpt = place.file.excerpt(place, isPublic);
  return { file: place.file.name, line: excerpt.line, excerpt };
}

export class ModuleRunner {
  /** By their real paths. */
  readonly #names: ReadonlyMap<string, string>;
  readonly #files: Map<string, SourceFile> = new Map();
  readonly #objects: unknown[] = [];
  #hasFailed: boolean = false;
  #isPublic: IsPublic | null = null;

  /** `names` are the modules on the command line. */
  constructor(names: readonly string[]) {
    this.#names = new Map(names.map((name) => [realpathSync(name), name]));
  }

  /** A module that fails has an entry in the report, as a file that cannot be read does. */
  async run({ name, top }: InputText): Promise<InputText> {
    const path = realpathSync(name);
    // Each module has a loader of its own, so that what it changes in a shared file does not reach the next.
    const loader = new ModuleLoader((path, isAsync) => this.#compile(path, isAsync));
    try {
      const objects = await guarded(async () => {
        const loaded = loader.start(path, true);
        await loaded.done;
        return exportedSet(
          namespaceOf(loaded.module.exports),
          loaded.exported ?? { file: loaded.file, start: 0, end: 0 },
        );
      });
      return { name, top, ...this.#textOf(objects, loader) };
    } catch (error) {
      const { message, place } = explain(error, loader.loaded);
      this.#hasFailed = true;
      this.#isPublic = null;
      const excerpt = place?.file.excerpt(place, publicLiterals([], [], true));
      const where = place && excerpt ? `${place.file.name}:${excerpt.line}:${excerpt.column}` : name;
      const importer = place && place.file.name !== name ? ` (while running ${name})` : "";
      const reason = `${where}: ${message}${importer}`;
      return { name: place?.file.name ?? name, top, text: "", unread: { status: "error", reason, excerpt } };
    }
  }

  #compile(path: string, isAsync: boolean): SourceFile {
    const compile = () => new SourceFile(path, this.#names.get(path), decodeText(readFileSync(path)), isAsync);
    return ensure(this.#files, `${isAsync} ${path}`, compile);
  }

  #textOf(objects: Exported[], { loaded }: ModuleLoader): Pick<InputText, "text" | "trace" | "module"> {
    const byLine = new Map<number, Exported>();
    let line = 1;
    const documents = objects.map((object) => {
      const document = toYaml([object.data]);
      this.#objects.push(object.data);
      byLine.set(line, object);
      line += document.split("\n").length;
      return document;
    });
    this.#isPublic = null;
    return {
      text: documents.join("---\n"),
      trace: (manifest, path, atKey) => {
        const { value, place } = byLine.get(manifest.line) as Exported;
        // Modules may share a file, so it is masked for the Secrets of all of them.
        if (this.#isPublic === null)
          this.#isPublic = publicLiterals([...this.#files.values()], this.#objects, this.#hasFailed);
        if (path.length > 0) return originAt(placeOf(value, path, place, atKey), this.#isPublic);
        return { ...originAt(place, this.#isPublic), calls: callsOf(value) };
      },
      module: {
        values: objects.map(({ value }) => value),
        comments: (word) => [...loaded.values()].flatMap(({ file }) => file.comments(word)),
      },
    };
  }
}
