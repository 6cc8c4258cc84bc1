import type { Kind } from "@kubekinds/runtime";

/** Knows kinds besides the shipped ones. It is asked once for each apiVersion and kind that the input has. */
export interface KindSource {
  /**
   * The kind, which takes precedence over a shipped one. Its other versions may come with it, so that a wrong version
   * gets a suggestion. Undefined passes the question on to the next source.
   */
  find(apiVersion: string, kind: string): Promise<readonly Kind[] | undefined>;
}
