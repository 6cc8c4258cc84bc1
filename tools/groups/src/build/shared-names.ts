// A group lists what other packages may import from it: rules in src/shared.ts, and defaults and update rules in
// src/shared-updates.ts. Its `/internal` entries have those names and the generated ones.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kubekinds/codegen/internal";
import { folderOf } from "../workspace.js";
import { exportedNames } from "./rule-files.js";

export type SharedList = "shared" | "shared-updates";

/** The line by which a generated module passes the list on, if the group has one. */
export function sharedExports(groupName: string, list: SharedList): string[] {
  return existsSync(join(folderOf(groupName), `src/${list}.ts`)) ? [`export * from "../src/${list}.js";`] : [];
}

/** Gives a function that throws unless the group lists a name. */
export async function sharedNameCheck(groupName: string, list: SharedList): Promise<(name: string) => void> {
  const file = join(folderOf(groupName), `src/${list}.ts`);
  const names = existsSync(file) ? await exportedNames(readFileSync(file, "utf8"), file) : [];
  return (name) => {
    if (!names.includes(name))
      throw new InputError(`another package needs ${name}, so list it in packages/${groupName}/src/${list}.ts`);
  };
}
