// Makes a single executable application out of the parts and the Node that is running, so it is for this platform.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { run } from "../workspace.js";
import { FILES_ASSET, SCRIPT } from "./names.js";

/** Node looks for its script under these names. See "Single executable applications" in its documentation. */
const RESOURCE = "NODE_SEA_BLOB";
const PLACES = { sentinelFuse: "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2", machoSegmentName: "NODE_SEA" };

const postject: { inject(path: string, resource: string, data: Buffer, places: typeof PLACES): Promise<void> } =
  createRequire(import.meta.url)("postject");

/** Returns the path of the executable, which is written beside its parts. */
export async function assemble(folder: string): Promise<string> {
  const config = {
    main: SCRIPT,
    output: "sea.blob",
    assets: { [FILES_ASSET]: FILES_ASSET },
    // Without it, every run would parse the whole script, TypeScript's compiler included.
    useCodeCache: true,
    disableExperimentalSEAWarning: true,
  };
  writeFileSync(join(folder, "sea.json"), JSON.stringify(config));
  await run(folder, [process.execPath, "--experimental-sea-config", "sea.json"]);

  const executable = join(folder, process.platform === "win32" ? "kubekinds.exe" : "kubekinds");
  const isMac = process.platform === "darwin";
  copyFileSync(process.execPath, executable);
  chmodSync(executable, 0o755);
  // macOS kills a program whose signature is stale, and on Apple's chips one that has none.
  if (isMac) await run(folder, ["codesign", "--remove-signature", executable]);
  await postject.inject(executable, RESOURCE, readFileSync(join(folder, config.output)), PLACES);
  if (isMac) await run(folder, ["codesign", "--sign", "-", executable]);
  return executable;
}
