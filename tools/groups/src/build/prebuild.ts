// Loading the generator takes ten times as long as generating a group. So the packages that turbo's cache lacks are
// built here in one process, and their turbo tasks only store the result.

import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { folderOf, groupPackages, ROOT } from "../workspace.js";
import { build, prebuiltMark } from "./index.js";

interface TurboTask {
  package: string;
  hash: string;
  cache: { status: "HIT" | "MISS" };
}

export async function prebuild(): Promise<void> {
  const plan = execSync("turbo run build --dry=json", { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 28 });
  const { tasks }: { tasks: TurboTask[] } = JSON.parse(plan);
  const missed = new Map(
    tasks.filter(({ cache }) => cache.status === "MISS").map((task) => [posix.basename(task.package), task.hash]),
  );
  const names = groupPackages().filter((name) => missed.has(name));
  await build(names);
  for (const name of names) writeFileSync(join(folderOf(name), prebuiltMark(missed.get(name))), "");
}
