// The files of a configMapGenerator or a secretGenerator, which are often kept out of git on purpose.
import { existsSync } from "node:fs";
import { standInFor } from "../../applies/envsubst.js";
import { NotBuilt } from "../deployer.js";
import { scalarsIn } from "../redact.js";
import type { SourceFiles } from "../source-files.js";
import type { KustomizeCopy } from "./copy.js";
import { bytesOf, type Entry } from "./entries.js";

/** It stands for the content of a file that git ignores, and for its keys and values. */
export const IGNORED_CONTENT: string = standInFor("a file that git ignores");

const ENV_LINE = /^\s*(?:#|$|(?!\.\.|\.(?:=|$))[\w.-]{1,253}(?:=|$))/;

/** One that is here counts as absent too, so that a verdict is the same on every machine and for every commit. */
async function isIgnored(file: string, sources: SourceFiles): Promise<boolean> {
  await sources.listIgnored();
  return !existsSync(file) || sources.isIgnoredByGit(file);
}

/** The keys that replacements and vars read, and that nothing else gives the generator. */
function wantedKeys(generator: unknown, copy: KustomizeCopy, sources: SourceFiles): string[] {
  const entries = [...copy.entries.values()];
  const textsOf = (isWanted: (entry: Entry) => boolean): string[] =>
    entries.filter(isWanted).map(({ file }) => sources.input(file).text);
  const readers = [
    ...scalarsIn(copy.settings.map(({ replacements, vars }) => [replacements, vars])),
    ...textsOf(({ role }) => role === "settings"),
  ];
  const siblings = textsOf((other) => other.generator?.read() === generator && !other.generator?.mayBeAbsent);
  const given = new Set([...scalarsIn(generator), ...siblings].join("\n").match(/[\w.-]+(?==)/g));
  const keys = [...readers.join("\n").matchAll(/\bdata(?:\.?\[([\w.-]+)\]|\.([\w-]+))/g)].map(
    ([, a, b]) => a ?? b ?? "",
  );
  return [IGNORED_CONTENT, ...new Set(keys)].filter((key) => !given.has(key));
}

/** `filled` has the generators whose keys were made up already, since kustomize refuses a key that comes twice. */
export async function generatorFile(
  { file, named, generator }: Entry,
  copy: KustomizeCopy,
  sources: SourceFiles,
  filled: Set<unknown>,
): Promise<string | Buffer> {
  if (generator?.mayBeAbsent && (await isIgnored(file, sources))) {
    if (!generator.isEnv) return IGNORED_CONTENT;
    const keys = filled.has(generator.read()) ? [] : wantedKeys(generator.read(), copy, sources);
    filled.add(generator.read());
    return keys.map((key) => `${key}=${IGNORED_CONTENT}\n`).join("");
  }
  const bytes = bytesOf({ file, named }, sources);
  // Kustomize would make a key of such a line, and reports and baselines show keys.
  const lines = generator?.isSecret && generator.isEnv ? String(bytes).split(/\r?\n/) : [];
  const line = lines.findIndex((text) => !ENV_LINE.test(text)) + 1;
  if (line === 0) return bytes;
  const reason = "this line is not KEY=VALUE with a key that a Secret can have. A value cannot have several lines";
  throw new NotBuilt("invalid", reason, { file, line });
}
