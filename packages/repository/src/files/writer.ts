import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";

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

export function applyOrUndo(changes: readonly Change[], folder: string): void {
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

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Lets synchronous work finish before a signal ends the process. The process then dies of that signal, as it would have. */
export async function holdSignals<Result>(work: () => Result): Promise<Result> {
  let received: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals): void => {
    received ??= signal;
  };
  for (const signal of SIGNALS) process.on(signal, note);
  try {
    return work();
  } finally {
    // Node hands over signals when the event loop polls. The first turn may begin after its poll; the second cannot.
    await setImmediate();
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, note);
    if (received) process.kill(process.pid, received);
  }
}

// The folder in which new files wait, beside their places, so that putting each in place is one atomic rename.

const PREFIX = ".kubekinds-staging-";

function isAnotherProcess(pid: number): boolean {
  // In containers, every run may have the same process id.
  if (!(pid > 0) || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Also removes those that killed runs left. The name holds the process id, so that a live run's folder is spared. */
export function makeStagingFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    if (name.startsWith(PREFIX) && !isAnotherProcess(Number.parseInt(name.slice(PREFIX.length), 10)))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
  return mkdtempSync(join(folder, `${PREFIX}${process.pid}-`));
}
