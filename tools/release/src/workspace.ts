import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Manifest, readManifest } from "../../bundle/src/manifest.js";

export const ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));

export { readManifest };

export function publishedPackages(): { folder: string; manifest: Manifest }[] {
  return ["packages", "tools"]
    .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => join(ROOT, parent, name)))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .filter(({ manifest }) => !manifest.private);
}

/** The entries that programs may import. The rest serve generated code and our other packages. */
export function publicEntries({ name, exports }: Manifest): [string, { types: string }][] {
  const isInternal = (entry: string): boolean =>
    /\/(internal|inferred)\b|\/crd-runtime$|\/runtime\/zod$/.test(name + entry.slice(1));
  return Object.entries(exports).flatMap(([entry, target]) =>
    typeof target === "string" || isInternal(entry) ? [] : [[entry, target]],
  );
}

/** A package manager passes its own project's settings to scripts, and they must not reach another project. */
const INHERITED_SETTING = /^npm_(?!config_(?:registry|cache|userconfig|provenance|cafile|(?:https_|no)?proxy)$)/i;

/** Returns what the program printed. If it fails, the error holds that too. */
export async function run(
  cwd: string,
  [program, ...args]: readonly string[],
  settings: NodeJS.ProcessEnv = {},
): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !INHERITED_SETTING.test(name));
  const env = { ...Object.fromEntries(inherited), ...settings };
  const options = { cwd, env, maxBuffer: 2 ** 28, shell: process.platform === "win32" };
  try {
    return (await promisify(execFile)(program as string, args, options)).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout ?? ""}`);
  }
}

/** The workspace's own pnpm, with no global install. */
export const PNPM: string[] = ["npx", "-y", readManifest(ROOT).packageManager as string];

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), "kubekinds-"));
}

/** A copy of the workspace without what is installed or built. */
export function copyWorkspace(folder: string): void {
  const isBuilt = /(?:^|[\\/])(?:node_modules|dist|generated|\.git|\.turbo|\.cache|tarballs)$/;
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !isBuilt.test(path.slice(ROOT.length)) });
}

/** The same copy, as a repository with one commit. */
export async function commitWorkspace(folder: string): Promise<void> {
  copyWorkspace(folder);
  await run(folder, ["git", "init", "--initial-branch=main"]);
  await run(folder, ["git", "add", "."]);
  await run(folder, ["git", "-c", "user.name=kubekinds", "-c", "user.email=", "commit", "--message=Rehearsal"]);
}

/** Packs every published package as it is built now, and as a registry would get it. */
export async function packAsPublished(folder: string, ...options: string[]): Promise<void> {
  const filters = publishedPackages().map(({ manifest }) => `--filter=${manifest.name}`);
  await run(ROOT, [...PNPM, ...filters, ...options, "pack", "--pack-destination", folder]);
}

export function tarballName({ name, version }: Manifest): string {
  return `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
}

/** Fills a folder that projects can install from, wherever it is moved. */
export async function packInto(folder: string): Promise<void> {
  const sources = join(ROOT, "tools/release/src/from-folder");
  await packAsPublished(folder, `--config.global-pnpmfile=${join(sources, "siblings.cjs")}`);
  const manifests = publishedPackages().map(({ manifest }) => manifest);
  const packages = manifests.map((manifest) => {
    const needs = manifests.map(({ name }) => name).filter((name) => manifest.dependencies?.[name]);
    return [manifest.name, { file: tarballName(manifest), needs }];
  });
  writeFileSync(join(folder, "packages.json"), JSON.stringify(Object.fromEntries(packages), null, 2));
  cpSync(join(sources, "add.mjs"), join(folder, "add.mjs"));
}

export function tarballsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".tgz"))
    .map((name) => join(folder, name));
}

interface Repository {
  type: "git";
  url: string;
  directory?: string;
}

/**
 * The repository whose workflow is running, if one is. npm refuses provenance for a package whose `repository` is any
 * other, so the manifests name none and a fork can publish as it is.
 */
export function workflowRepository(directory?: string): Repository | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!server || !name) return undefined;
  return { type: "git", url: `git+${server}/${name}.git`, ...(directory && { directory }) };
}
