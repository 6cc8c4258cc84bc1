// An /internal entry exports every rule of its package, but only some names are a promise: a package may be installed
// beside a newer version of what it imports from, and so may code that users generated.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { publishedPackages } from "./workspace.js";

function wordsIn(folder: string): Set<string> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => /\.[jt]s$/.test(file));
  const code = files.map((file) => readFileSync(join(folder, file), "utf8").replace(/^\s*(?:\/\/|\/?\*).*/gm, ""));
  return new Set(code.join("\n").match(/[\w$]+/g));
}

/** Tells whether a name is a validator, or occurs in another package. The generator is one, and names what it calls. */
export function findUsedNames(): (packageName: string, name: string) => boolean {
  const packages = publishedPackages().map(({ folder, manifest }) => ({
    name: manifest.name,
    words: wordsIn(join(folder, "dist")),
  }));
  return (packageName, name) =>
    name.startsWith("validate") || packages.some((other) => other.name !== packageName && other.words.has(name));
}
