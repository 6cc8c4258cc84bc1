import { CelError } from "../cel-error.js";
import type { Scope } from "./types.js";

/** What an expression may use where it stands. */
export interface Environment {
  scope: Scope;
  /** The minor version that is to accept the expression as a new one. Infinity for one that is stored already. */
  release: number;
  /** Libraries that this place has in every release. */
  libraries?: readonly ("bindings" | "jsonpatch" | "semver")[];
  /**
   * Also takes what CEL can run and the API server refuses: literals that mix types, comparisons of unlike types,
   * malformed constants, and field names in backquotes.
   */
  isLenient?: boolean;
  /** Whether a regular expression is well-formed. Without it, only lookarounds are found. */
  isPattern?: (text: string) => boolean;
}

export function hasLibrary({ libraries = [] }: Environment, library: string): boolean {
  return (libraries as string[]).includes(library);
}

export function requireRelease(what: string, since: number, { release }: Environment): void {
  if (!(release >= since))
    throw new CelError(since ? `${what} needs Kubernetes 1.${since}` : `there is no ${what} here`);
}
