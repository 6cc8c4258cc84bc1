// Tells whether a URL names the repository that is checked, whose files are then read from the work tree.
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { runGit } from "../programs.js";
import type { SourceFiles } from "./source-files.js";

/**
 * Whether a URL names the repository that holds a file. Undefined if the remotes cannot tell: there is none, or one has
 * the same name under another owner or host, as a fork has. The source is then this repository if its path is here.
 */
export type IsOwnRepository = (url: string, file: string) => boolean | undefined;

/** In a partial clone, git would fetch what it lacks. */
export const OFFLINE: object = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };

const bySources: WeakMap<SourceFiles, Promise<IsOwnRepository>> = new WeakMap();

/** The same for every way to reach one repository: `host/path`, or the path of a local one, which starts with a slash. */
export function addressOf(url: string): string {
  const lower = url.trim().toLowerCase();
  const [, host = "", path = `/${lower}`] =
    /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?([^/]*?)(?::\d*)?(\/.*)?$/s.exec(lower) ??
    // As scp takes it. One letter is a drive.
    /^(?:[^/@]*@)?([^/:]{2,}):(.*)$/s.exec(lower) ??
    [];
  return host + posix.join("/", path, ".").replace(/\/?(?:\.git)?\/?$/, "");
}

/** What git prints about a work tree, or nothing if there is no git. It never looks above the top. */
export async function askGit(top: string, ...args: string[]): Promise<string> {
  const outcome = await runGit(["--git-dir", join(top, ".git"), ...args], undefined, OFFLINE);
  return outcome && !outcome.error ? String(outcome.output) : "";
}

async function testFor(top: string): Promise<(url: string) => boolean | undefined> {
  const listed = await askGit(top, "config", "-z", "--get-regexp", "^(remote\\..*\\.(push)?url|url\\..*insteadof)$");
  const settings = listed.split("\0").map((entry) => entry.split("\n"));
  const rewrites = settings.filter(([key]) => key?.startsWith("url."));
  // A rewrite may expand an alias or lead to a mirror, so a URL counts both as it is written and as it is rewritten.
  const addressesOf = (url: string): string[] => {
    const rewritten = rewrites.flatMap(([key = "", prefix = ""]) =>
      url.startsWith(prefix) ? key.slice("url.".length, key.lastIndexOf(".")) + url.slice(prefix.length) : [],
    );
    return [url, ...rewritten].map(addressOf);
  };
  const remotes = settings.flatMap(([key, url]) => (key?.startsWith("remote.") && url ? addressesOf(url) : []));
  const own = [addressOf(pathToFileURL(top).href), ...remotes];
  const isLocal = (address: string): boolean => address.startsWith("/");
  return (url) => {
    if (addressesOf(url).some((address) => own.includes(address))) return true;
    const address = addressOf(url);
    // The remote of a clone of a folder says nothing of where the repository is hosted.
    const telling = isLocal(address) ? remotes : remotes.filter((remote) => !isLocal(remote));
    const mayBeFork = telling.some((remote) => posix.basename(remote) === posix.basename(address));
    return telling.length === 0 || mayBeFork ? undefined : false;
  };
}

export function ownRepositories(sources: SourceFiles): Promise<IsOwnRepository> {
  const read = async (): Promise<IsOwnRepository> => {
    const tops = [...new Set(sources.given.map((file) => sources.topOf(file)))];
    const tests = new Map(await Promise.all(tops.map(async (top) => [top, await testFor(top)] as const)));
    return (url, file) => tests.get(sources.topOf(file))?.(url);
  };
  const known = bySources.get(sources) ?? read();
  bySources.set(sources, known);
  return known;
}
