// Tells which deployer a file or an object asks for, by its name or its kind alone.
import { basename, dirname } from "node:path";
import { DEPLOYERS, type Listed } from "../deployers/list.js";
import type { ObjectReference } from "../documents/manifest.js";

export function deployerOfFile(path: string): Listed | undefined {
  const name = `${basename(dirname(path))}/${basename(path)}`;
  return DEPLOYERS.find(({ file }) => file?.name.test(name));
}

export function deployerOfObject({ apiVersion, kind }: ObjectReference): Listed | undefined {
  const group = apiVersion?.split("/")[0] ?? "";
  return group.includes(".") ? DEPLOYERS.find(({ kinds }) => kinds?.[group]?.includes(kind ?? "")) : undefined;
}
