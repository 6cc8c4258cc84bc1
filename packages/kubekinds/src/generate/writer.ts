import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { holdSignals } from "./hold-signals.js";
import { makeStagingFolder } from "./staging.js";

/** Gives a file these contents, or removes it if there are none. */
export interface Change {
  path: string;
  contents?: string | Uint8Array;
}

function removeEmptyParents(folder: string, path: string): void {
  for (let parent = dirname(path); parent !== "."; parent = dirname(parent)) {
    const full = join(folder, parent);
    if (existsSync(full) && readdirSync(full).length === 0) rmdirSync(full);
  }
}

function applyOrUndo(changes: readonly Change[], folder: string): void {
  const staging = makeStagingFolder(folder);
  const undoSteps: (() => void)[] = [];
  try {
    for (const [index, { contents }] of changes.entries()) {
      if (contents !== undefined) writeFileSync(join(staging, `new-${index}`), contents);
    }
    for (const [index, { path, contents }] of changes.entries()) {
      const [target, backup] = [join(folder, path), join(staging, `old-${index}`)];
      const existed = existsSync(target);
      // A copy and not a move, so that a killed run never leaves a file missing: package.json holds the user's edits.
      if (existed) copyFileSync(target, backup);
      mkdirSync(dirname(target), { recursive: true });
      if (contents === undefined) rmSync(target, { force: true });
      else renameSync(join(staging, `new-${index}`), target);
      undoSteps.push(() => (existed ? renameSync(backup, target) : rmSync(target, { force: true })));
    }
  } catch (error) {
    for (const undo of undoSteps.reverse()) undo();
    rmSync(staging, { recursive: true });
    throw error;
  }
  // Not in a `finally`: if undoing fails too, the old files are still in here.
  rmSync(staging, { recursive: true });
  for (const { path, contents } of changes) if (contents === undefined) removeEmptyParents(folder, path);
}

/** Makes all the changes, in order, or none. Only SIGKILL can stop it half way, and each file is then old or new. */
export function applyChanges(changes: readonly Change[], folder: string): Promise<void> {
  return holdSignals(() => applyOrUndo(changes, folder));
}
