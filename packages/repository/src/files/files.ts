import { type BigIntStats, createReadStream, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import type { GlobOptions } from "tinyglobby";
import { UsageError } from "../usage-error.js";
import { decodeText } from "./decode-text.js";

export interface Input {
  /** As reports show it. */
  name: string;
  /** Absent for standard input. */
  path?: string;
  /** It was found in a folder or by a glob, so it may be any sort of YAML or JSON. */
  discovered: boolean;
}

export const STANDARD_INPUT: Input = { name: "<stdin>", discovered: false };
const IGNORED = ["**/node_modules/**", "**/.git/**"];

/**
 * After a plain statSync of a pipe, Node stops following links when it resolves modules, which breaks the next import
 * under pnpm: realpathSync reads the buffer that statSync filled. With `bigint`, statSync fills another one.
 */
function stat(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    // Reading the file will say what is wrong with it.
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return stat(path)?.isDirectory() ?? false;
}

/** The glob library drops a link that leads nowhere. Taken for a file, it is named in the report as unreadable. */
const KEEP_DANGLING_LINKS = {
  realpathSync: (path: string) => (stat(path) ? realpathSync(path) : path),
  statSync: (path: string) => stat(path) ?? lstatSync(path, { bigint: true }),
} as GlobOptions["fs"];

async function expand(argument: string): Promise<Input[]> {
  if (argument === "-") return [STANDARD_INPUT];
  const stats = stat(argument);
  const itself = [{ name: argument, path: argument, discovered: false }];
  if (stats && !stats.isDirectory()) return itself;
  const { globSync, isDynamicPattern } = await import("tinyglobby");
  const options = { dot: true, ignore: IGNORED, expandDirectories: false, fs: KEEP_DANGLING_LINKS };
  const paths = stats
    ? globSync(["**/*.{yaml,yml,json}", "**/Kustomization"], {
        ...options,
        cwd: argument,
        caseSensitiveMatch: false,
      }).map((path) => join(argument, path))
    : isDynamicPattern(argument)
      ? globSync(argument, options)
      : [];
  if (paths.length === 0 && !stats) return itself;
  return paths.sort().map((path) => ({ name: path, path, discovered: true }));
}

/** The files that the arguments name, each once. No argument means standard input, unless that is a terminal. */
export async function findInputs(args: string[]): Promise<Input[]> {
  if (args.length === 0) {
    if (process.stdin.isTTY) throw new UsageError("name a file, a folder or a glob, or pipe manifests in; see --help");
    return [STANDARD_INPUT];
  }
  const inputs = new Map<string, Input>();
  for (const argument of args) {
    for (const input of await expand(argument)) {
      const key = input.path === undefined ? "" : resolve(input.path);
      if (!inputs.has(key) || !input.discovered) inputs.set(key, input);
    }
  }
  return [...inputs.values()];
}

function assertFits(size: number): void {
  if (size > MAX_TEXT_LENGTH) throw new Error(`it is larger than ${MAX_TEXT_LENGTH / 2 ** 20} MiB; split it`);
}

async function readBytes({ path }: Input): Promise<Uint8Array> {
  const stats = path === undefined ? undefined : stat(path);
  if (path !== undefined && stats?.isFile()) {
    assertFits(Number(stats.size));
    return readFileSync(path);
  }
  // A pipe has no size to ask for.
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === undefined ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    assertFits(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The system's words for it, with no code or path. */
export function describeError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** @throws {UsageError} with the file's name and the cause. */
export async function readInput(input: Input): Promise<string> {
  try {
    return decodeText(await readBytes(input));
  } catch (error) {
    throw new UsageError(`cannot read ${input.name}: ${describeError(error)}`, { cause: error });
  }
}
