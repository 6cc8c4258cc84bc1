import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Manifest {
  name: string;
  license?: string;
  exports?: Record<string, string | { default: string }>;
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
