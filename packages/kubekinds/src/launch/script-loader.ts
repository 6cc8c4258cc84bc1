import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { CacheFolder } from "../cache/cache-folder.js";

/** Runs what `bundleScripts` built, with V8's code from an earlier run if there is any. */
export class ScriptLoader {
  readonly #cache: CacheFolder | undefined = CacheFolder.open("code");
  readonly #exports: Map<string, object> = new Map();
  /** By their keys in the cache. */
  readonly #compiled: Map<string, Script> = new Map();

  constructor(
    private readonly folder: string,
    private readonly require: NodeJS.Require,
    /** Each command calls other functions, so each keeps code of its own. */
    private readonly command: string,
  ) {}

  /** The exports of a script, which is run once. */
  readonly load = (name: string): object => {
    const known = this.#exports.get(name);
    if (known) return known;
    const filename = join(this.folder, `${name}.script`);
    const module = { exports: {} };
    this.#compile(filename).runInThisContext()(module, this.require, this.load, pathToFileURL(filename).href);
    this.#exports.set(name, module.exports);
    return module.exports;
  };

  /** V8 compiles a function at its first call, so this is for when the work is done. */
  keepCode(): void {
    for (const [key, script] of this.#compiled) this.#cache?.write(key, () => script.createCachedData());
  }

  #compile(filename: string): Script {
    const source = readFileSync(filename);
    // V8 refuses the code of another version or of other flags, but of the source it compares only the length.
    const key = [this.command, process.version, process.arch, source.length, crc32(source)].join("-");
    const cachedData = this.#cache?.read(key);
    const script = new Script(source.toString(), { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) this.#compiled.set(key, script);
    return script;
  }
}
