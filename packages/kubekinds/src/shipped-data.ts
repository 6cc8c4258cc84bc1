import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";

/** A large table that the build has left in `dist`. It is the same file from `src`, from `dist` and from its scripts. */
export function readShippedData(name: "models" | "protobuf"): unknown {
  const manifest = createRequire(import.meta.url).resolve("kubekinds/package.json");
  return JSON.parse(gunzipSync(readFileSync(join(dirname(manifest), "dist", `${name}.json.gz`))).toString());
}
