import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plan } from "./plan.js";

function removeEmptyParents(folder: string, path: string): void {
  for (let parent = dirname(path); parent !== "."; parent = dirname(parent)) {
    const full = join(folder, parent);
    if (existsSync(full) && readdirSync(full).length === 0) rmdirSync(full);
  }
}

/** Writes every file aside first and then only renames, so that a failure at any point can be undone. */
export function carryOut({ write, remove }: Plan, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(join(folder, ".kubekinds-"));
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    for (const [index, { contents }] of write.entries()) writeFileSync(join(staging, `new-${index}`), contents);
    for (const [index, path] of [...remove, ...write.map((file) => file.path)].entries()) {
      if (existsSync(join(folder, path))) move(join(folder, path), join(staging, `old-${index}`));
    }
    for (const [index, { path }] of write.entries()) move(join(staging, `new-${index}`), join(folder, path));
  } catch (error) {
    for (const [from, to] of moves.reverse()) renameSync(to, from);
    rmSync(staging, { recursive: true });
    throw error;
  }
  // Not in a `finally`: if undoing fails too, the old files are still in here.
  rmSync(staging, { recursive: true });
  for (const path of remove) removeEmptyParents(folder, path);
}
