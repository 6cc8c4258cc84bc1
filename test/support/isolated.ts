import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./paths.js";

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const isOurs = (name: string) => /^@?kubekinds\b/.test(name);

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, "junction");
}

/** Copies a package's types to the store, beside links to what it depends on, and gives their place. */
function store(root: string, source: string): string {
  const { name, dependencies, peerDependencies } = manifestIn(source);
  const modules = join(root, "node_modules/.pnpm", `${name.replace("/", "+")}@1.0.0`, "node_modules");
  const folder = join(modules, name);
  if (existsSync(folder)) return folder;
  const filter = (path: string) => !/\/node_modules$|\.(js|gz)$/.test(path);
  for (const part of ["package.json", "dist"]) cpSync(join(source, part), join(folder, part), { recursive: true, filter });
  for (const other of Object.keys({ ...dependencies, ...peerDependencies })) {
    const found = [source, join(ROOT, "packages/kubekinds"), join(ROOT, "test"), ROOT]
      .map((parent) => join(parent, "node_modules", other))
      .find(existsSync);
    if (found) link(isOurs(other) ? store(root, realpathSync(found)) : realpathSync(found), join(modules, other));
  }
  return folder;
}

/**
 * A project under `root` as pnpm lays it out, which can import only the package in `source` and its peers. `root` must be
 * outside the workspace, where the compiler would find the others by luck.
 */
export function isolatedProject(root: string, source: string): string {
  const { name, peerDependencies = {} } = manifestIn(source);
  const [project, folder] = [join(root, name.replace("/", "+")), store(root, source)];
  link(folder, join(project, "node_modules", name));
  for (const peer of Object.keys(peerDependencies)) {
    const found = join(folder.slice(0, -name.length), peer);
    if (existsSync(found)) link(realpathSync(found), join(project, "node_modules", peer));
  }
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module", dependencies: { [name]: "1.0.0", ...peerDependencies } }));
  return project;
}
