// Other people's charts, bases and files. Deployers get them only from here: from a lock, or else by a download.
import { join } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { NotBuilt } from "../deployers/deployer.js";
import { describeError } from "../files/files.js";
import { LOCK_FILE } from "../files/repository.js";
import type { Lock, Pin } from "../lock/lock.js";
import { checksum, readPinned } from "../lock/store.js";
import { MissingProgram, UsageError } from "../usage-error.js";
import { unpack, unpackChart, writeFolder } from "./archives.js";
import { type Download, Downloader } from "./downloads.js";
import type { RemoteFolder } from "./folders.js";
import {
  type ChartReference,
  isExact,
  keyOf,
  labelOf,
  type Reference,
  type TreeReference,
  urlOf,
} from "./references.js";

export type { ChartReference, TreeReference };

/** The first three give a path that `SourceFiles` holds, or throw `NotBuilt`. */
export interface Remotes {
  /** The folder that has its Chart.yaml. */
  chart(reference: ChartReference): Promise<string>;
  /** The top folder. */
  tree(reference: TreeReference): Promise<string>;
  file(url: string): Promise<string>;
  /** The release of a project whose CRDs are locked. */
  tagOf?(project: string): string | undefined;
}

export interface DownloadOptions {
  /** Keeps downloads between runs, each under a checksum. */
  cache?: { read(key: string): Buffer | undefined; write(key: string, content: () => Uint8Array): void } | undefined;
  /** Is told before each download starts. */
  announce(key: string): void;
  readsFileUrls: boolean;
}

export interface Opened extends Download {
  folder: RemoteFolder;
}

const FILE_NAME = "file";

export function remotesFrom(open: (reference: Reference) => Promise<Opened>): Remotes {
  return {
    chart: async (reference) => (await open({ ...reference, type: "chart" })).folder.top,
    tree: async (reference) => (await open({ ...reference, type: "tree" })).folder.top,
    file: async (url) => join((await open({ url, type: "file" })).folder.top, FILE_NAME),
  };
}

/** A program's complaint may repeat a URL with its password or token, and name our scratch folder. */
function failure(reference: Reference, error: Error): Error {
  if (error instanceof MissingProgram) return error;
  const key = keyOf(reference);
  const reason = describeError(error)
    .replaceAll(/:\/\/.*@/s.exec(urlOf(reference))?.[0] ?? "://", "://")
    .replace(/^cannot (?:download|fetch \S+ of) \S+: /, "")
    .replace(/:\/\/[^\s"]*@(?!sha256:)/g, "://")
    .replace(/\?[^\s"']+|\S*kubekinds-scratch-\S*/g, "")
    .replace(/\s*\n\s*/g, " ");
  return new NotBuilt(error instanceof NotBuilt ? error.verdict : "unchecked", `cannot get the ${key}: ${reason}`);
}

/** Serves one run, in which nothing is downloaded or unpacked twice. With no `options`, nothing is downloaded. */
export class RemoteSource {
  readonly #downloader: Downloader;
  readonly #opened: Map<string, Promise<Opened>> = new Map();

  constructor(private readonly options: DownloadOptions | undefined = undefined) {
    this.#downloader = new Downloader(options?.readsFileUrls ?? false);
  }

  /** The first of the locks that has a reference says what it is. */
  remotes(locks: readonly Lock[]): Remotes {
    return {
      ...remotesFrom((reference) => this.open(reference, locks)),
      tagOf: (project) => locks.find(({ projects }) => projects[project])?.projects[project]?.[0]?.tag,
    };
  }

  /** @throws {UsageError} if a stored file was changed. */
  open(reference: Reference, locks: readonly Lock[]): Promise<Opened> {
    const key = keyOf(reference);
    const pin = locks.find(({ pins }) => pins[key])?.pins[key];
    if (!pin) return this.download(reference);
    return ensure(this.#opened, `${key} ${pin.sha256}`, async () => {
      const bytes = readPinned(locks, key, pin.sha256);
      return bytes ? this.#write(reference, { bytes, resolved: pin.resolved }) : this.download(reference, pin);
    });
  }

  /** With a pin, the whole of what it was made from. With `isFresh`, the cache is not asked. */
  download(reference: Reference, pin?: Pin, isFresh: boolean = false): Promise<Opened> {
    const key = keyOf(reference);
    return ensure(this.#opened, `${key} at ${pin?.resolved}`, async () => {
      if (!this.options) {
        const state = pin ? `whose stored copy is missing; "kubekinds add" restores` : `which "kubekinds add" pins`;
        throw new NotBuilt("fetch", `it downloads the ${key}, ${state}${pin ? " it" : ""}`);
      }
      const { cache, announce } = this.options;
      const entry = checksum(Buffer.from(`${key} at ${pin?.resolved} ${pin?.sha256}`));
      // A folder of this machine is as quick to read as the cache.
      const isKept = (pin || isExact(reference)) && !key.includes(" file://");
      const kept = isKept && !isFresh ? cache?.read(entry) : undefined;
      const end = kept?.indexOf("\n") ?? 0;
      if (kept)
        return this.#write(reference, {
          bytes: kept.subarray(end + 1),
          resolved: kept.toString("utf8", 0, end) || undefined,
        });
      announce(key);
      const download = await this.#downloader.download(reference, pin?.resolved).catch((error) => {
        throw failure(reference, error);
      });
      // Git and a registry check a commit or a digest themselves, and the pin may hold only a part of its tree.
      if (pin && reference.type !== "tree" && checksum(download.bytes) !== pin.sha256)
        throw new NotBuilt(
          "unchecked",
          `the ${key} no longer has the checksum that ${LOCK_FILE} gives; "kubekinds add --update" accepts that`,
        );
      const opened = await this.#write(reference, download);
      if (isKept) cache?.write(entry, () => Buffer.concat([Buffer.from(`${opened.resolved ?? ""}\n`), opened.bytes]));
      return opened;
    });
  }

  async #write(reference: Reference, download: Download): Promise<Opened> {
    const [{ type }, { bytes, resolved }] = [reference, download];
    try {
      const files =
        type === "file" ? [{ path: FILE_NAME, bytes }] : await (type === "chart" ? unpackChart : unpack)(bytes);
      return { ...download, folder: writeFolder(files, labelOf(reference, resolved), type === "file") };
    } catch (error) {
      throw error instanceof UsageError ? error : failure(reference, error as Error);
    }
  }
}
