import type { Kind } from "@kubekinds/runtime";

export type TypeMeta = Pick<Kind, "apiVersion" | "kind">;

/** Knows kinds besides the shipped ones. It is asked once for each apiVersion and kind that the input has. */
export interface KindSource {
  /**
   * The kind, which takes precedence over a shipped one. Its other versions may come with it, so that a wrong version
   * gets a suggestion. Undefined passes the question on to the next source.
   */
  find(apiVersion: string, kind: string): Promise<readonly Kind[] | undefined>;
  /** What it knows in a group, if it can tell. It is asked only when no source has a kind, to suggest another. */
  listGroup?(group: string): TypeMeta[];
}

/** A kind that is there to be suggested in place of an object's own, so it is not compiled and is never asked to check. */
export function namedOnly({ apiVersion, kind }: TypeMeta): Kind {
  const check = (): never => {
    throw new Error(`${apiVersion} ${kind} is not loaded`);
  };
  return { apiVersion, kind, check };
}
