// What the command keeps between runs. An entry is named by all that went into it and holds its own checksum. Any
// failure here only means doing the work again.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";

const MAX_AGE_DAYS = 30;
/** A digest, or a version of Node. The user may have named a folder that holds other files. */
const ENTRY_NAME = /^(?:[0-9a-f]{64}|v\d+\.\d+\.\d+-.+-\d+-\d+)/;
const CHECKSUM_LENGTH = 8;

const pruned: Set<string> = new Set();

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function checksum(key: string, content: Uint8Array): string {
  return crc32(content, crc32(key)).toString(16).padStart(CHECKSUM_LENGTH, "0");
}

export class CacheFolder {
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  /** Entries are code that we run, so the default is the user's own folder, and never one in the repository. */
  static open(name: "code" | "kinds" | "downloads"): CacheFolder | undefined {
    const { KUBEKINDS_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
    if (KUBEKINDS_CACHE === "off") return undefined;
    const root = attempt(
      () => KUBEKINDS_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "kubekinds"),
    );
    return root === undefined ? undefined : new CacheFolder(join(root, name));
  }

  /** Undefined if the entry is missing or damaged. */
  read(key: string): Buffer | undefined {
    const path = join(this.#path, key);
    // To ask is several times as quick as to fail.
    const entry = existsSync(path) ? attempt(() => readFileSync(path)) : undefined;
    const content = entry?.subarray(CHECKSUM_LENGTH);
    return content && entry?.toString("latin1", 0, CHECKSUM_LENGTH) === checksum(key, content) ? content : undefined;
  }

  /** The content is not made if there is no folder to keep it in. */
  write(key: string, makeContent: () => Uint8Array): void {
    attempt(() => {
      if (!existsSync(this.#path)) mkdirSync(this.#path, { recursive: true, mode: 0o700 });
      const [content, partial] = [makeContent(), join(this.#path, `${key}.${process.pid}`)];
      writeFileSync(partial, Buffer.concat([Buffer.from(checksum(key, content)), content]));
      renameSync(partial, join(this.#path, key));
      if (!pruned.has(this.#path)) this.#prune();
    });
  }

  #prune(): void {
    pruned.add(this.#path);
    const oldest = Date.now() - MAX_AGE_DAYS * 24 * 60 * 60 * 1000;
    for (const name of readdirSync(this.#path).filter((other) => ENTRY_NAME.test(other))) {
      if (statSync(join(this.#path, name)).mtimeMs < oldest) rmSync(join(this.#path, name));
    }
  }
}
