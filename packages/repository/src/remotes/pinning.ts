// Remotes that note what rendering asks for, so that the lock gets what the repository uses, however deeply nested.
import { relative, sep } from "node:path";
import { NotBuilt } from "../deployers/deployer.js";
import type { Lock, Pin } from "../lock/lock.js";
import { type Contents, checksum, readStored } from "../lock/store.js";
import { pack, unpack } from "./archives.js";
import { addressOf, keyOf, type Reference } from "./references.js";
import { type DownloadOptions, type Opened, RemoteSource, type Remotes, remotesFrom } from "./remotes.js";

/** A tree up to this size is stored whole, so that its pin also serves when another part of it comes to be used. */
const SMALL_TREE_BYTES = 256 * 2 ** 10;

export interface PinningChoice {
  /** Whether a reference that the lock lacks is downloaded. */
  adds(reference: Reference): boolean;
  /** Whether a pinned one is resolved anew. */
  moves(key: string): boolean;
}

/** Of a large tree, the names of all files and the contents of those that were read. To read another is then an error. */
async function neededPartOf({ bytes, folder }: Opened): Promise<Buffer> {
  if (bytes.length <= SMALL_TREE_BYTES) return bytes;
  const read = new Set([...folder.read].map((path) => relative(folder.top, path).replaceAll(sep, "/")));
  return pack((await unpack(bytes)).map((file) => (file.isLink || read.has(file.path) ? file : { path: file.path })));
}

export class Pinning {
  readonly remotes: Remotes = remotesFrom((reference) => this.#open(reference));
  /** All that was asked for, by key. */
  readonly asked: Map<string, Reference> = new Map();
  /** Why a download failed, by key. */
  readonly failures: Map<string, string> = new Map();
  readonly #used: Map<string, Opened> = new Map();
  /** The stored trees that lack a file which is now read. */
  readonly #outgrown: Set<string> = new Set();
  readonly #source: RemoteSource;

  constructor(
    private readonly lock: Lock,
    private readonly choice: PinningChoice,
    options: DownloadOptions,
  ) {
    this.#source = new RemoteSource(options);
  }

  /** Runs `render`, and again whenever it has missed a file that a stored tree left out. */
  async record<Result>(render: () => Promise<Result>): Promise<Result> {
    const [result, before] = [await render(), this.#outgrown.size];
    for (const [key, { folder }] of this.#used)
      if ([...folder.read].some((path) => folder.leftOut.has(path))) this.#outgrown.add(key);
    return this.#outgrown.size > before ? this.record(render) : result;
  }

  /** The pins of what was used. Their files are added to `contents`. */
  async pins(contents: Contents): Promise<Record<string, Pin>> {
    const pins: Record<string, Pin> = {};
    for (const [key, opened] of this.#used) {
      const isWholeTree =
        this.asked.get(key)?.type === "tree" && checksum(opened.bytes) !== this.lock.pins[key]?.sha256;
      const bytes = isWholeTree ? await neededPartOf(opened) : opened.bytes;
      pins[key] = { resolved: opened.resolved, sha256: checksum(bytes) };
      contents.set(checksum(bytes), bytes);
    }
    return pins;
  }

  async #open(reference: Reference): Promise<Opened> {
    const key = keyOf(reference);
    this.asked.set(key, reference);
    const pin = this.lock.pins[key];
    if (!pin && !this.choice.adds(reference)) throw new NotBuilt("fetch", `it downloads the ${key}`);
    const noting = (error: unknown): never => {
      if (error instanceof NotBuilt) this.failures.set(key, error.message);
      throw error;
    };
    const asPinned = (): Promise<Opened> =>
      pin && !this.#outgrown.has(key) && readStored(this.lock.folder, pin.sha256)
        ? this.#source.open(reference, [this.lock])
        : this.#source.download(reference, pin);
    const opened = await (this.choice.moves(key)
      ? this.#source.download(reference, undefined, true)
      : asPinned()
    ).catch(noting);
    this.#used.set(key, opened);
    // Kustomize tries a URL as a repository and as a file, and only one can succeed.
    for (const [other, tried] of reference.type === "file" ? this.asked : [])
      if (tried.type === "tree" && !this.#used.has(other) && addressOf(reference).startsWith(addressOf(tried)))
        this.failures.delete(other);
    return opened;
  }
}
