// A mark that a package was built ahead of its turbo task, from the inputs that have a given hash. The mark lies in
// dist, so any other build removes it.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function markOf(folder: string, hash: string | undefined): string {
  return join(folder, "dist", `.prebuilt-${hash}`);
}

export function markPrebuilt(folder: string, hash: string): void {
  writeFileSync(markOf(folder, hash), "");
}

/** Removes the mark, so that it is neither cached nor published. */
export function takePrebuilt(folder: string, hash: string | undefined): boolean {
  const isMarked = existsSync(markOf(folder, hash));
  if (isMarked) rmSync(markOf(folder, hash));
  return isMarked;
}
