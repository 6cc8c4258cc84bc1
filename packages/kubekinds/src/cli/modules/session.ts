import type { InputText } from "@kubekinds/repository/internal";
import { isNamedModule } from "@kubekinds/repository/internal/files";
import type { Flags } from "../options/flags.js";
import type { Output } from "../terminal.js";

/** What a command has in the module host. */
export interface Session {
  stdout: Output;
  /** Puts a module's objects in its place if the command line names it, and leaves any other text as it is. */
  runModules(texts: InputText[]): Promise<InputText[]>;
}

export const OUTPUT_DESCRIPTOR = 3;

/** Only these ever run. A commit hook names whatever changed, and tells so by --only-manifests. */
export function namedModules({ paths, given }: Flags): string[] {
  const named = [given.onlyManifests ? [] : paths, given.previous, given.context, given.crd].flat();
  return named.filter((path): path is string => typeof path === "string" && isNamedModule(path));
}
