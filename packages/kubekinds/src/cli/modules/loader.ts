// Runs modules with jiti. The user's own files are compiled with hooks in them, and packages are left to Node.
import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ensure } from "@kubekinds/cluster/internal";
import { createJiti, type Jiti, mappedPaths, type Named } from "@kubekinds/interfaces/loader";
import { decodeText } from "@kubekinds/repository/internal/files";
import type { Fields } from "@kubekinds/runtime/internal";
import { assertSyntax, ModuleError, noteThrown } from "./failure.js";
import { guardUntilAssigned, namespaceOf, starExporter, viewOf, withCommonJsNames } from "./namespaces.js";
import { tracingHooks } from "./provenance.js";
import type { Place, SourceFile } from "./source-file.js";

export interface Loaded {
  file: SourceFile;
  /** The module that first asked for it. */
  importer: Loaded | undefined;
  module: { exports: unknown };
  /** Where it says `export default`. */
  exported?: Place;
  /** Settles when it has run. */
  done?: unknown;
  failure?: { error: unknown };
}

const JITI_OPTIONS = { fsCache: false, moduleCache: false, interopDefault: false, tsconfigPaths: false, jsx: true };

/** A package that is linked, as in a workspace, is no file of the user's own, though it lies outside node_modules. */
function isOwn(path: string, specifier: string): boolean {
  if (/\.(?:[cm]?ts|[jt]sx)$/.test(path)) return true;
  return (
    /\.[cm]?js$/.test(path) && /^(?:[./#~]|@\/|file:)/.test(specifier) && !path.includes(`${sep}node_modules${sep}`)
  );
}

function readJson(path: string): unknown {
  const text = decodeText(readFileSync(path)).replace(/^\ufeff/, "");
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message quotes the text, which may be a Secret's.
    throw new ModuleError(`${relative("", path)} is not valid JSON`);
  }
}

/** Whether the module with these exports waits for `asker`, as in a circle of imports. */
function isWaiting(exports: unknown, asker: Loaded | undefined): boolean {
  return !!asker && (asker.module.exports === exports || isWaiting(exports, asker.importer));
}

/** Into what names the file, and its query and fragment. */
function splitQuery(specifier: string): [string, string] {
  const at = specifier.startsWith("data:") ? -1 : specifier.search(/(?<!^)[?#]/);
  return at < 0 ? [specifier, ""] : [specifier.slice(0, at), specifier.slice(at)];
}

/** Has `find` try first what tsconfig.json maps a specifier to, in the file at `path`. */
function withPaths(path: string, find: (specifier: string) => string): (specifier: string) => string {
  return (specifier) => {
    for (const candidate of isBuiltin(specifier) ? [] : mappedPaths(path, specifier)) {
      try {
        return find(candidate);
      } catch {}
    }
    return find(specifier);
  };
}

/** Runs each file once, and as in Node once more for each query that it is imported with. */
export class ModuleLoader {
  /** By real path. */
  readonly loaded: Map<string, Loaded> = new Map();

  /** By real path and query. */
  readonly #runs: Map<string, Loaded> = new Map();
  readonly #json: Map<string, unknown> = new Map();

  constructor(private readonly compile: (path: string, isAsync: boolean) => SourceFile) {}

  /** Runs a file, unless it has been started already. */
  start(path: string, isAsync: boolean, importer?: Loaded, query: string = ""): Loaded {
    const known = this.#runs.get(path + query);
    if (known?.failure) throw known.failure.error;
    if (known) return known;
    const file = this.compile(path, isAsync);
    const loaded: Loaded = { file, importer, module: { exports: {} } };
    this.loaded.set(path, loaded);
    this.#runs.set(path + query, loaded);
    try {
      assertSyntax(file, isAsync);
      const transform = () => ({ code: file.compiled.code });
      const jiti = createJiti(path, { ...JITI_OPTIONS, transform });
      Object.assign(globalThis, { __kubekinds: (module: NodeJS.Module) => this.#hooksOf(loaded, module, jiti, query) });
      loaded.done = jiti.evalModule("", { filename: path, async: isAsync, forceTranspile: true });
    } catch (error) {
      // Whatever asks for it next must fail too.
      loaded.failure = { error };
      throw error;
    }
    return loaded;
  }

  #hooksOf(self: Loaded, module: NodeJS.Module, jiti: Jiti, ownQuery: string): object {
    const path = module.filename;
    self.module = module;
    const { file } = self;
    const native = createRequire(path);
    const [findFile, findUrl] = [withPaths(path, jiti.resolve), withPaths(path, jiti.esmResolve)];
    const resolve = (specifier: string, find: (specifier: string) => string, place?: Place): string => {
      try {
        return isBuiltin(specifier) || specifier.startsWith("data:") ? specifier : find(specifier);
      } catch (error) {
        const isMissing = /NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? "");
        const advice = /^[./]/.test(specifier) ? "" : "; is it installed?";
        if (!isMissing) throw error;
        throw Object.assign(new ModuleError(`cannot find "${specifier}"${advice}`, place), {
          code: "MODULE_NOT_FOUND",
        });
      }
    };
    const json = (target: string, query: string): unknown => ensure(this.#json, target + query, () => readJson(target));
    const require = (specifier: string, place?: Place, query: string = ""): unknown => {
      const target = resolve(specifier, findFile, place);
      if (isOwn(target, specifier)) return this.start(target, false, self, query).module.exports;
      return target.endsWith(".json") ? json(target, query) : native(target);
    };
    const load = async (written: string, place: Place): Promise<Fields> => {
      const [specifier, query] = splitQuery(written);
      const url = resolve(specifier, findUrl, place);
      const target = url.startsWith("file:") ? fileURLToPath(url) : url;
      if (target.endsWith(".json")) return namespaceOf(json(target, query));
      if (!isOwn(target, specifier)) {
        const namespace = await import(url + query);
        return withCommonJsNames(
          namespace,
          "default" in namespace && native.cache[target]?.exports === namespace.default,
        );
      }
      const loaded = this.start(target, true, self, query);
      if (!isWaiting(loaded.module.exports, self)) await loaded.done;
      return namespaceOf(loaded.module.exports);
    };
    const exportAll = starExporter(module.exports);
    const meta = { url: pathToFileURL(path).href + ownQuery, filename: path, dirname: dirname(path), resolve: findUrl };
    return {
      ...tracingHooks(file),
      require: Object.assign((specifier: string) => require(specifier), native, {
        resolve: findFile,
        main: undefined,
      }),
      async import(site: number, specifier: string, named: Named = "none") {
        const namespace = await load(String(specifier), file.at(site)).catch((error) => {
          throw noteThrown(error, file.at(site));
        });
        return viewOf(namespace, specifier, named, isWaiting(namespace, self));
      },
      importNow(site: number, specifier: string, named: Named) {
        const [name, query] = splitQuery(specifier);
        const namespace = namespaceOf(require(name, file.at(site), query));
        return viewOf(namespace, specifier, named, isWaiting(namespace, self));
      },
      declared: (_: number, exempt: string[], constants: string[]) =>
        guardUntilAssigned(module.exports, exempt, constants),
      exportAll: (_: number, namespace: Fields) => exportAll(namespace),
      meta: () => meta,
      thrown: (site: number, error: unknown) => noteThrown(error, file.at(site)),
      exported(site: number, value: unknown) {
        self.exported = file.at(site);
        return value;
      },
    };
  }
}
