// Compiled kinds on disk, so that a second run neither parses their CRDs nor loads the generator.
import { GENERATOR_ID } from "../../generated/generator-id.js";
import { CacheFolder } from "./cache-folder.js";

function digest(...parts: string[]): string {
  // A run with no custom kind does not wait for this module to load.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return parts.reduce((hash, part) => hash.update(`${part.length}:`).update(part), createHash("sha256")).digest("hex");
}

/** What `compile` gives, which must be JSON that depends on nothing but `inputs`. */
export async function withCompileCache<Result>(
  inputs: readonly string[],
  compile: () => Promise<Result>,
): Promise<Result> {
  const cache = CacheFolder.open("kinds");
  if (!cache) return compile();
  const key = digest(GENERATOR_ID, ...inputs);
  const kept = cache.read(key);
  if (kept) return JSON.parse(kept.toString());
  const result = await compile();
  cache.write(key, () => Buffer.from(JSON.stringify(result)));
  return result;
}
