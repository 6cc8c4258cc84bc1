// Packs every published package into tarballs/, or into the folder given.
import { mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { packInto, ROOT, tarballsIn } from "./workspace.js";

const folder = resolve(ROOT, process.argv[2] ?? "tarballs");
mkdirSync(folder, { recursive: true });
// A tarball of an older version would be installed beside the new one.
for (const old of tarballsIn(folder).filter((path) => /[\\/]kubekinds-[^\\/]*$/.test(path))) rmSync(old);
await packInto(folder);
console.log(`${tarballsIn(folder).length} tarballs are in ${folder}`);
