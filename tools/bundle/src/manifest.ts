import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  license?: string;
  packageManager?: string;
  exports: Record<string, string | { types: string; default?: string }>;
  /** Further entries that users do not import, such as a command's main module. */
  entries?: string[];
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The packages among the specifiers that an install would not bring. In the workspace they may resolve by luck. */
export function undeclaredImports(manifest: Manifest, specifiers: readonly string[]): string[] {
  const declared = [manifest.name, ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })];
  const imported = specifiers.flatMap((specifier) => /^(?!node:|\.)(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? []);
  return [...new Set(imported)].filter((name) => !declared.includes(name));
}

/** openapi-typescript brings this package, which names its licence and ships no file of it. */
const WITHOUT_FILE = "@redocly/openapi-core";

/** The name and licence of each package from the registry that a bundle holds. `folder` is esbuild's working folder. */
export function licencesOf(folder: string, { inputs }: Pick<Metafile, "inputs">): string[] {
  const bundled = Object.keys(inputs).filter((path) => !path.startsWith("(disabled):"));
  const packages = bundled.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(packages)].sort().map((path) => {
    const root = join(folder, path);
    const { name, license } = readManifest(root);
    const files = readdirSync(root).filter((file) => /^licen[cs]e|notice/i.test(file));
    if (files.length === 0 && name !== WITHOUT_FILE)
      throw new Error(`${path} has no licence file, so it cannot be bundled`);
    return [name, license, ...files.map((file) => readFileSync(join(root, file), "utf8"))].join("\n\n");
  });
}
