// Tells which deployer a file or an object asks for, without parsing it or loading any.
import { basename } from "node:path";
import { DEPLOYERS, type Listed } from "../deployers/list.js";
import type { InputText } from "../documents/input-text.js";
import type { ObjectReference } from "../documents/manifest.js";

export function deployerOfFile({ name, text }: InputText): Listed | undefined {
  return DEPLOYERS.find(({ file }) => file?.is(basename(name), text));
}

export function deployerOfObject({ apiVersion, kind }: ObjectReference): Listed | undefined {
  const group = apiVersion?.split("/")[0] ?? "";
  return group.includes(".") ? DEPLOYERS.find(({ kinds }) => kinds?.[group]?.includes(kind ?? "")) : undefined;
}
