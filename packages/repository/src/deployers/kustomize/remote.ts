// Which names kustomize would download, and from where. It is given copies instead, and downloads nothing itself.
import { posix } from "node:path";
import { cut } from "@kubekinds/runtime/internal";
import type { Remotes, TreeReference } from "../../remotes/remotes.js";
import { NotBuilt } from "../deployer.js";

export interface RemoteBase extends TreeReference {
  /** Of the kustomization, from the top of the tree. */
  folder: string;
}

/** With both, only a download tells which it is. */
export interface Remote {
  base?: RemoteBase | undefined;
  file?: string | undefined;
}

/** `path` is that of a file, or of the top of the base's tree. */
export interface Download {
  path: string;
  base?: RemoteBase;
}

const START = /^(?:git::)?((?:ssh|https?|file):\/\/)?([a-z][a-z\d-]*@)?(.*)$/is;
/** What ends the repository's part of a path, most telling first. With none, that part has two segments. */
const DIVISIONS = [/^(.*?_git\/[^/]*)(.*)$/s, /^(.*?)\/\/(.*)$/s, /^(.*?\.git)(.*)$/s];

const FILE_URL = /^[^?#]*(?:\.(?:ya?ml|json)(?:[?#]|$)|\/releases\/(?:latest\/)?download\/|\/raw[./])/i;

export function remoteBaseOf(name: string): RemoteBase | undefined {
  const [address, query] = cut(name, "?");
  const [, written = "", user = "", rest = ""] = START.exec(address) ?? [];
  const scheme = written.toLowerCase();
  const isGitHub = /^github\.com[/:]/i.test(rest);
  if (!scheme && !user && !isGitHub) return undefined;
  const isLocal = scheme === "file://";
  const host = isLocal ? "" : (scheme ? /^[^/]*\// : /^[^/:]*[/:]/).exec(rest)?.[0];
  if (host === undefined) return undefined;
  const path = rest.slice(host.length);
  const divisions = [...DIVISIONS, isLocal ? /^(.*)$/s : /^([^/]*\/[^/]*)(.*)$/s];
  const [, repository, after = ""] = divisions.map((division) => division.exec(path)).find(Boolean) ?? [];
  const folder = posix.normalize(`./${after}`);
  if (!repository || /^\.\.(?:\/|$)/.test(folder)) return undefined;
  const gitHub = scheme === "ssh://" || user ? `${user}github.com:` : "https://github.com/";
  const parameters = new URLSearchParams(query);
  const revision = parameters.get("ref") || parameters.get("version") || undefined;
  return { url: (isGitHub && !isLocal ? gitHub : scheme + user + host) + repository, revision, folder };
}

export function remoteOf(name: string, mayBeFolder: boolean): Remote | undefined {
  const file = /^https?:\/\//i.test(name) ? name : undefined;
  const base = mayBeFolder && !(file && FILE_URL.test(name)) && remoteBaseOf(name);
  if (!base) return file ? { file } : undefined;
  // Kustomize asks for a file first. A server of repositories answers with a page, which is not worth pinning.
  return /[^:]\/\/|\.git(?:[/?]|$)|\/_git\/|[?&]ref=/.test(name) ? { base } : { base, file };
}

/** @throws {NotBuilt} */
export async function download({ base, file }: Remote, remotes: Remotes): Promise<Download> {
  if (!base) return { path: await remotes.file(file as string) };
  try {
    return { path: await remotes.tree({ url: base.url, revision: base.revision }), base };
  } catch (error) {
    if (!file || !(error instanceof NotBuilt)) throw error;
    return download({ file }, remotes).catch(() => Promise.reject(error));
  }
}
