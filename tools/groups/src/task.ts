// What turbo runs in each generated package (see turbo.json). They have no build script, because turbo would start pnpm
// to run it, and that takes longer than the build.
import { basename } from "node:path";
import { build } from "./build/index.js";
import { takePrebuilt } from "./build/prebuilt.js";

if (!takePrebuilt(".", process.env.TURBO_HASH)) await build([basename(process.cwd())]);
