// Downloads with the user's own helm, git and flux, so that their proxies, mirrors and credentials apply.
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ensure, textAt } from "@kubekinds/cluster/internal";
import { NotBuilt } from "../deployers/deployer.js";
import { documentsIn } from "../deployers/source-files.js";
import { downloadAs } from "../files/download.js";
import { listTags, NoSuchRevision, readTree } from "../lock/git.js";
import { inScratchFolder, lastingScratchFolder } from "../programs.js";
import { MAX_BYTES, pack, unpackChart } from "./archives.js";
import { highestIn, runClient } from "./clients.js";
import { type ChartReference, type Reference, type TreeReference, urlOf, VERSION } from "./references.js";

export interface Download {
  bytes: Buffer;
  /** What gives the same again: a version, a commit or a digest. */
  resolved?: string | undefined;
}

/** Any other may name a program for git to run, or a folder of this machine. */
const GIT_URL = /^(?:(?:https?|ssh|git):\/\/[\w[]|\w[\w.-]*@\w[\w.-]*:)/;
const GIT_REF = /^\w[\w.+@/-]*$/;
const LOOPBACK = /^oci:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])[:/]/;
/** A tag, such as `latest`, that helm would take for a range. */
const NAMED_TAG = /^(?!v?[\dx]+(?:\.[\dx]+)*$)\w[\w.-]*$/i;
/** How helm, flux, git, ssh, curl and Node say that no connection came about in time. */
const SILENCE =
  /dial tcp.* timeout|handshake timeout|awaiting headers|connect(?:ion)? time(?:d )?out|failed to connect.* after \d{5}/i;

/** The server answered that it has no such thing, so it would tell the deployer the same. */
const absent = (reason: string): NotBuilt => new NotBuilt("invalid", reason);

async function highestTag(tags: string[], range: string): Promise<string> {
  const tag = await highestIn(tags, range);
  if (tag === undefined) throw absent("it has no tag in that range");
  return tag;
}

async function pullArtifact(reference: TreeReference, resolved: string | undefined): Promise<Download> {
  const { url, revision, semver, semverFilter, digest = resolved, insecure } = reference;
  const flux = (...args: string[]): ReturnType<typeof runClient> =>
    runClient("flux", [...args, ...(insecure ? ["--insecure-registry"] : [])]);
  let tag = revision || "latest";
  if (semver && !digest) {
    const filters = [`--filter-semver=${semver}`, `--filter-regex=${semverFilter ?? ""}`];
    const { output } = await flux("list", "artifacts", url, ...filters);
    tag = await highestTag(String(output).match(/(?<=^\S+:)[\w.-]+(?=\s)/gm) ?? [], semver);
  }
  return inScratchFolder(async (folder) => {
    const { log } = await flux("pull", "artifact", url + (digest ? `@${digest}` : `:${tag}`), `--output=${folder}`);
    const files = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((file) => ({ path: relative(folder, file).replaceAll(sep, "/"), bytes: readFileSync(file) }));
    return { bytes: await pack(files), resolved: log.match(/(?<=digest \S*)sha256:\w+/)?.[0] };
  });
}

/** Serves one run, in which the index of a Helm repository is downloaded once. */
export class Downloader {
  readonly #indexes: Map<string, Promise<{ alias: string; flags: string[] }>> = new Map();
  /** Where a firewall drops packets, each try takes minutes. */
  readonly #silentHosts: Set<string> = new Set();

  /** `readsFileUrls`: a git repository may be a folder of this machine. */
  constructor(private readonly readsFileUrls: boolean) {}

  /** With `resolved`, what an earlier download gave. @throws {NotBuilt} or any other error, with the reason. */
  async download(reference: Reference, resolved?: string): Promise<Download> {
    // Each type has its own program, which may have its own mirror.
    const host = `${reference.type} ${/^(?:\w+:\/\/)?[^/]*/.exec(urlOf(reference))}`;
    if (this.#silentHosts.has(host)) throw new Error("its host did not answer before");
    return this.#download(reference, resolved).catch((error) => {
      if (SILENCE.test(error.message)) this.#silentHosts.add(host);
      throw error;
    });
  }

  async #download(reference: Reference, resolved: string | undefined): Promise<Download> {
    if (reference.type === "chart") return this.#chart(reference, resolved);
    if (reference.type === "tree") return this.#tree(reference, resolved);
    const { url } = reference;
    // Node's own client knows nothing of proxies.
    if (!/^https?:\/\//.test(url) || !Object.keys(process.env).some((name) => /^(?:https?|all)_proxy$/i.test(name)))
      return { bytes: await downloadAs(url, (bytes) => Buffer.from(bytes)) };
    const flags = "--silent --show-error --fail --location --globoff --proto =http,https --retry 3".split(" ");
    return { bytes: (await runClient("curl", [...flags, url])).output };
  }

  async #tree(reference: TreeReference, resolved: string | undefined): Promise<Download> {
    const { url, revision, semver } = reference;
    if (url.startsWith("oci://")) return pullArtifact(reference, resolved);
    if (!GIT_URL.test(url) && !(this.readsFileUrls && url.startsWith("file://")))
      throw new Error(`only https, http, ssh and git URLs are ${this.readsFileUrls ? "fetched" : "pinned"}`);
    const ref = resolved ?? (semver ? `refs/tags/${await highestTag(await listTags(url, true), semver)}` : revision);
    if (ref && !GIT_REF.test(ref)) throw absent("that is no branch, tag or commit");
    const { commit, files } = await readTree(url, ref || "HEAD", MAX_BYTES).catch((error) => {
      // No server gives a commit by its first digits, but a deployer that clones all of them finds it.
      if (!(error instanceof NoSuchRevision)) throw error;
      throw /^[0-9a-f]{7,39}$/.test(ref ?? "")
        ? new Error("write the commit in full")
        : absent("it has no such branch, tag or commit");
    });
    return { bytes: await pack(files), resolved: commit };
  }

  async #chart(reference: ChartReference, resolved: string | undefined): Promise<Download> {
    const { repository, name, version = "", digest, semverFilter, insecure } = reference;
    const [url, isOci] = [`${repository.replace(/\/+$/, "")}/${name}`, repository.startsWith("oci://")];
    if (!(isOci ? /^\w[\w./-]*$/ : /^\w[\w.-]*$/).test(name)) throw absent("that is no name of a chart");
    const isNamedTag = NAMED_TAG.test(version) && !VERSION.test(version);
    if (isOci && !digest && (semverFilter || isNamedTag))
      return pullArtifact({ ...reference, url, revision: version, semver: isNamedTag ? "" : version }, resolved);

    const { alias, flags } = isOci
      ? { alias: undefined, flags: insecure || LOOPBACK.test(url) ? ["--plain-http"] : [] }
      : await ensure(this.#indexes, repository.replace(/\/+$/, ""), () => this.#index(repository));
    const chart = alias ? `${alias}/${name}` : url + (digest ? `@${digest}` : "");
    const wanted = digest ? "" : (resolved ?? version);
    const bytes = await inScratchFolder(async (folder) => {
      await runClient("helm", ["pull", chart, `--version=${wanted}`, `--destination=${folder}`, ...flags]).catch(
        (error) => {
          const isAbsent = /not found in \S+ index|could not locate a version|: not found$/i.test(error.message);
          throw isAbsent ? absent("its repository has no such chart or version") : error;
        },
      );
      return readFileSync(join(folder, readdirSync(folder)[0] ?? ""));
    });
    const metadata = (await unpackChart(bytes)).find(({ path }) => path === "Chart.yaml");
    const own = textAt(documentsIn(String(metadata?.bytes))[0]?.value, "version");
    return { bytes, resolved: digest || (VERSION.test(wanted) ? wanted : own) };
  }

  /** Helm has credentials only for a repository that the user has added, so that entry is used if there is one. */
  async #index(repository: string): Promise<{ alias: string; flags: string[] }> {
    const folder = mkdtempSync(join(lastingScratchFolder(), "index-"));
    const flags = [`--repository-cache=${folder}`];
    const added: { name: string; url: string }[] = await runClient("helm", ["repo", "list", "--output=json"])
      .then(({ output }) => JSON.parse(String(output)))
      .catch(() => []);
    const forms = ({ name, url }: (typeof added)[number]): string[] => [`@${name}`, `alias:${name}`, url, `${url}/`];
    const alias = added.find((each) => forms(each).some((form) => [repository, `${repository}/`].includes(form)))?.name;
    if (alias) await runClient("helm", ["repo", "update", ...flags, "--", alias]);
    else if (!/^https?:\/\//.test(repository)) throw new Error("helm repo list does not have its repository");
    else {
      flags.push(`--repository-config=${join(folder, "repositories.yaml")}`);
      await runClient("helm", ["repo", "add", "remote", repository, ...flags]);
    }
    return { alias: alias ?? "remote", flags };
  }
}
