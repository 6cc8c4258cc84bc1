import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { readManifest } from "./manifest.js";

/** The name and licence of each package from the registry that a bundle holds. `folder` is esbuild's working folder. */
export function licencesOf(folder: string, { inputs }: Pick<Metafile, "inputs">): string[] {
  const packages = Object.keys(inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(packages)].sort().map((path) => {
    const root = join(folder, path);
    const file = readdirSync(root).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${path} has no licence file, so it cannot be bundled`);
    return `${readManifest(root).name}\n\n${readFileSync(join(root, file), "utf8")}`;
  });
}
