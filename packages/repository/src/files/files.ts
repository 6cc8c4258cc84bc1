import { createReadStream, existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import type { GlobOptions } from "tinyglobby";
import { UsageError } from "../usage-error.js";
import { decodeText } from "./decode-text.js";
import { isFolder, isInRepository, OUTSIDE, repositoryOf, stat } from "./repository.js";

export interface Input {
  /** As reports show it. */
  name: string;
  /** Absent for standard input. */
  path?: string;
  /** It was found in a folder or by a glob, so it may be any sort of YAML or JSON. */
  discovered: boolean;
  /** It was found by a walk that stays in the repository, so only the file itself can be a link that leads out. */
  isCrawled?: boolean;
  /** The top of the repository that the file must lie in. By default, that of its own path. */
  top?: string;
}

export const STANDARD_INPUT: Input = { name: "<stdin>", discovered: false };
const DISCOVERED = ["**/*.{yaml,yml,json}", "**/Kustomization", "**/helmfile*.gotmpl", "**/helmfile*/*.gotmpl"];
const IGNORED = ["**/node_modules/**", "**/.git/**"];

export const MODULE: RegExp = /\.(?:[cm]?[jt]s|[jt]sx)$/;

/** A file may have a glob for its name, and must not run for that. */
export function isNamedModule(argument: string): boolean {
  return MODULE.test(argument) && !/[*?{]/.test(argument) && !!stat(argument)?.isFile();
}

/** The part of a path or a glob before any pattern or placeholder. */
export function fixedPart(pattern: string): string {
  return existsSync(pattern) ? pattern : pattern.replace(/(?<![^/])[^/*?[{(!]*[*?[{(!].*/s, "") || ".";
}

/**
 * The glob library would drop a link that leads nowhere, and follow one out of the repository. Taken for a file, either
 * is named in the report as unreadable. Links to `outside` folders match no pattern, and are noted here.
 */
function stopAtLinks(top: string, outside: string[]): GlobOptions["fs"] {
  const isFollowed = (path: string): boolean => stat(path) !== undefined && isInRepository(top, path);
  return {
    realpathSync(path: string) {
      if (isFollowed(path)) return realpathSync(path);
      if (isFolder(path)) outside.push(path);
      return path;
    },
    statSync: (path: string) => (isFollowed(path) ? stat(path) : lstatSync(path, { bigint: true })),
  } as GlobOptions["fs"];
}

async function expand(argument: string): Promise<Input[]> {
  if (argument === "-") return [STANDARD_INPUT];
  const [stats, base] = [stat(argument), fixedPart(argument)];
  const top = repositoryOf(base);
  const itself = [{ name: argument, path: argument, discovered: false, top }];
  if ((stats && !stats.isDirectory()) || !isInRepository(top, base)) return itself;
  const { globSync, isDynamicPattern } = await import("tinyglobby");
  const outside: string[] = [];
  const options = { dot: true, ignore: IGNORED, expandDirectories: false, fs: stopAtLinks(top, outside) };
  const paths = stats
    ? [
        ...globSync(DISCOVERED, { ...options, cwd: argument, caseSensitiveMatch: false }),
        ...outside.map((link) => relative(argument, link)),
      ].map((path) => join(argument, path))
    : isDynamicPattern(argument)
      ? globSync(argument, options)
      : [];
  if (paths.length === 0 && !stats) return itself;
  if (!stats && MODULE.test(argument))
    throw new UsageError(`${argument} is a glob, and a module runs only if it is named; let the shell expand it`);
  return paths.sort().map((path) => ({ name: path, path, discovered: true, top, isCrawled: !!stats }));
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

async function readBytes({ path, top, isCrawled }: Input): Promise<Uint8Array> {
  const own = isCrawled && path ? lstatSync(path, { bigint: true }) : undefined;
  if (path !== undefined && !own?.isFile() && !isInRepository(top ?? repositoryOf(path), path))
    throw new Error(`it ${OUTSIDE}; name its target instead, or exclude it`);
  const stats = path === undefined || own?.isFile() ? own : stat(path);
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
