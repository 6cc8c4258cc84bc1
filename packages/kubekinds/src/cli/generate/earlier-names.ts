import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { EarlierNames } from "@kubekinds/codegen/internal";

export type EarlierNamesOf = (packageName: string) => EarlierNames;

/** The type names that an earlier run wrote in the output folder, with or without --package. Programs import them. */
export async function earlierNamesIn(folder: string): Promise<EarlierNamesOf> {
  const { readEarlierNames } = await import("@kubekinds/interfaces");
  return (packageName) => {
    const path = ["src", "."].map((root) => join(folder, root, packageName, "types.ts")).find(existsSync);
    return readEarlierNames(path ? readFileSync(path, "utf8") : "");
  };
}
