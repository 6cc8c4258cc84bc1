// Runs the user's own git, kustomize and helm, and gives them folders to work in. Neither outlives this process.
import { spawn } from "node:child_process";
import { accessSync, constants, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { describeError } from "./files/files.js";
import { isFolder } from "./files/repository.js";
import { UsageError } from "./usage-error.js";

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const DISK_FULL = /no space left on device|disk quota exceeded/i;
/** A git hook sets these for the user's own repository. */
const GIT_REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE)$/;

const cleanups: Set<() => void> = new Set();

/** The newest goes first, so that no program still writes to a folder that is being removed. */
function dieOf(signal: NodeJS.Signals): void {
  for (const cleanup of [...cleanups].reverse()) cleanup();
  for (const each of SIGNALS) process.off(each, dieOf);
  // Another listener, such as that of `serve`, has had the signal too, and ends the process in its own way.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

/** `cleanup` follows the work, or a signal that cuts it short. */
async function withCleanup<Result>(work: () => Promise<Result>, cleanup: () => void): Promise<Result> {
  if (cleanups.size === 0) for (const signal of SIGNALS) process.on(signal, dieOf);
  cleanups.add(cleanup);
  try {
    return await work();
  } finally {
    cleanup();
    cleanups.delete(cleanup);
    if (cleanups.size === 0) for (const signal of SIGNALS) process.off(signal, dieOf);
  }
}

function scratchError(cause: string): UsageError {
  return new UsageError(`cannot write to a scratch folder in ${tmpdir()}: ${cause}. TMPDIR can name another place`);
}

/** Whatever has to be written on the way goes here, and never into the repository. */
export function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string | undefined;
  const run = async (): Promise<Result> => {
    try {
      folder = realpathSync(mkdtempSync(join(tmpdir(), "kubekinds-scratch-")));
      return await work(folder);
    } catch (error) {
      const cause = describeError(error);
      throw !folder || ((error as NodeJS.ErrnoException).errno && DISK_FULL.test(cause)) ? scratchError(cause) : error;
    }
  };
  return withCleanup(run, () => folder && rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
}

let lasting: string | undefined;

/** One folder, which is removed when the process ends. */
export function lastingScratchFolder(): string {
  if (lasting && isFolder(lasting)) return lasting;
  lasting = undefined;
  // The work starts at once, and never ends.
  const made = inScratchFolder((folder) => {
    lasting = folder;
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    return new Promise(() => {});
  });
  made.catch(() => {});
  if (!lasting) throw scratchError("it cannot be made");
  return lasting;
}

/** For what a repository asks to be downloaded. */
export const DOWNLOAD_SECONDS = 300;

export interface ProgramOptions {
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  input?: string | undefined;
  /** A program with a time limit is stopped along with all that it started, and has no terminal to ask at. */
  seconds?: number | undefined;
}

export interface Outcome {
  output: Buffer;
  /** What it wrote to standard error. */
  log: string;
  /** Why it failed, in its own words. Undefined if it did not. */
  error?: string | undefined;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return !isFolder(path);
  } catch {
    return false;
  }
}

/** Undefined if the program is not on the PATH. No shell reads the arguments. */
export function runProgram(
  program: string,
  args: readonly string[],
  { env, input, seconds }: ProgramOptions,
): Promise<Outcome | undefined> {
  // A relative entry, such as an empty one, would find the repository's own files.
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  // Given a bare name, Windows would look in the working folder first.
  const file = folders
    .map((folder) => join(folder, process.platform === "win32" ? `${program}.exe` : program))
    .find(isExecutable);
  if (!file) return Promise.resolve(undefined);
  const detached = seconds !== undefined && process.platform !== "win32";
  const child = spawn(file, args, { env: { ...env, PATH: folders.join(delimiter) }, detached });
  const [output, complaint]: [Buffer[], Buffer[]] = [[], []];
  let [size, isOver] = [0, false];
  let stopped: string | undefined;
  const stop = (reason?: string): void => {
    stopped ??= reason;
    try {
      if (child.pid && !isOver) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  };
  const keepIn = (chunks: Buffer[]) => (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_TEXT_LENGTH) stop(`it printed more than ${MAX_TEXT_LENGTH / 2 ** 20} MiB`);
    else chunks.push(chunk);
  };
  child.stdout.on("data", keepIn(output));
  child.stderr.on("data", keepIn(complaint));
  // If it exits without reading, its status tells why.
  child.stdin.on("error", () => {}).end(input);
  const timer = seconds && setTimeout(stop, seconds * 1000, `it was stopped after ${seconds} seconds`).unref();
  const outcome = new Promise<Outcome | undefined>((resolve, reject) => {
    child.on("error", (error: NodeJS.ErrnoException) =>
      error.code === "ENOENT"
        ? resolve(undefined)
        : reject(new UsageError(`cannot run ${program}: ${describeError(error)}`)),
    );
    child.on("close", (status, signal) => {
      isOver = true;
      clearTimeout(timer);
      const log = String(Buffer.concat(complaint)).trim();
      const said = log || `it ended with ${signal ?? `the status ${status}`}`;
      const error = stopped ?? (status === 0 ? undefined : said);
      const full = DISK_FULL.exec(error ?? "")?.[0];
      if (full) reject(scratchError(full.toLowerCase()));
      else resolve({ output: Buffer.concat(output), log, error });
    });
  });
  return withCleanup(() => outcome, stop);
}

/** With the user's own settings, so that their proxies, mirrors and credentials apply. Its messages are in English. */
export function runGit(
  args: readonly string[],
  input?: string,
  variables?: object,
  seconds?: number,
): Promise<Outcome | undefined> {
  const inherited = Object.entries(process.env).filter(([name]) => !GIT_REPOSITORY_VARIABLES.test(name));
  // A folder of the repository can look like a bare one, whose settings would name programs for git to run.
  const settings = ["-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor="];
  const env = { ...Object.fromEntries(inherited), LC_ALL: "C", ...variables };
  return runProgram("git", [...settings, ...args], { env, input, seconds });
}
