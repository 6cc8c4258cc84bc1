import type { SourceFiles } from "./source-files.js";

/** Whether a URL names the repository that holds a file. Undefined if that has no remote to tell by. */
export type IsOwnRepository = (url: string, file: string) => boolean | undefined;

export async function ownRepositories(_sources: SourceFiles): Promise<IsOwnRepository> {
  return () => undefined;
}
