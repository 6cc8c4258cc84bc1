// The folder in which new files wait, beside their places, so that putting each in place is one atomic rename.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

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
