import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./paths.js";

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const isOurs = (name: string) => /^@?kubekinds\b/.test(name);

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, "junction");
}

function find(name: string, from: string): string | undefined {
  const parents = [from, join(ROOT, "packages/kubekinds"), join(ROOT, "test"), ROOT];
  const found = parents.map((parent) => join(parent, "node_modules", name)).find(existsSync);
  return found && realpathSync(found);
}

/** Copies a package's types to the store, beside links to what it depends on, and gives their place. */
function store(root: string, source: string): string {
  const { name, dependencies, peerDependencies } = manifestIn(source);
  const modules = join(root, "node_modules/.pnpm", `${name.replace("/", "+")}@1.0.0`, "node_modules");
  const folder = join(modules, name);
  if (existsSync(folder)) return folder;
  const filter = (path: string) => !/\/node_modules$|\.(js|gz)$/.test(path);
  for (const part of ["package.json", "dist"])
    cpSync(join(source, part), join(folder, part), { recursive: true, filter });
  for (const other of Object.keys({ ...dependencies, ...peerDependencies })) {
    const found = find(other, source);
    if (found) link(isOurs(other) ? store(root, found) : found, join(modules, other));
  }
  return folder;
}

/**
 * Makes `root` a project as pnpm lays it out, which of our packages can import only those in `sources`. It must be outside
 * the workspace, where the compiler would find the others by luck.
 */
export function installOnly(root: string, ...sources: string[]): void {
  const modules = join(root, "node_modules");
  const installed = [
    ...sources.map((source) => [manifestIn(source).name, store(root, source)]),
    ...["zod", "@kubernetes/client-node"].map((peer) => [peer, find(peer, ROOT)]),
  ];
  for (const name of readdirSync(modules)) if (name !== ".pnpm") rmSync(join(modules, name), { recursive: true });
  for (const [name, folder] of installed) link(folder, join(modules, name));
  const dependencies = Object.fromEntries(installed.map(([name]) => [name, "*"]));
  writeFileSync(join(root, "package.json"), JSON.stringify({ type: "module", dependencies }));
}
