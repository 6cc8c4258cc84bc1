// What turbo runs in each generated package (see turbo.json). They have no build script, because turbo would start pnpm
// to run it, and that takes longer than the build.
import { existsSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build, prebuiltMark } from "./build/index.js";

const mark = prebuiltMark(process.env.TURBO_HASH);
// The mark must be neither cached nor published.
if (existsSync(mark)) rmSync(mark);
else await build([basename(process.cwd())]);
