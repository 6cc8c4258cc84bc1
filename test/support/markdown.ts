import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.js";

export interface Block {
  /** What follows the opening fence, such as `ts` or `sh run`. */
  language: string;
  code: string;
  /** What it must print: the `text output` block that follows at once. */
  output: string | undefined;
}

/** The blocks of code of a page, in order. `path` is from the repository's root. */
export function blocksOf(path: string): Block[] {
  const pattern = /^```(.*)\n([\s\S]*?)^```\n(?:\n```text output\n([\s\S]*?)^```)?/gm;
  const matches = readFileSync(join(ROOT, path), "utf8").matchAll(pattern);
  return Array.from(matches, ([, language = "", code = "", output]) => ({ language, code, output }));
}
