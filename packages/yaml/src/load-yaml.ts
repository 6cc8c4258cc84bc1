import { unpackLists } from "@kubekinds/runtime/internal";
import { DocumentMap } from "./document-map.js";
import { MAX_TEXT_LENGTH } from "./problem.js";
import { DocumentReader } from "./reader.js";
import { splitDocuments } from "./split.js";

/** Text that kubectl would refuse, or from which it would silently drop something. */
export class YamlError extends Error {
  override readonly name: string = "YamlError";
  readonly code: "syntax" | "duplicate" | "limit";
  /** Counted from 1, in the whole text. */
  readonly line: number;
  /** Counted from 1. */
  readonly column: number;

  constructor(code: YamlError["code"], reason: string, line: number, column: number) {
    super(`line ${line}, column ${column}: ${reason}`);
    this.code = code;
    this.line = line;
    this.column = column;
  }
}

/**
 * The objects in a YAML or JSON text, as kubectl reads them. Empty documents are left out, and a List gives its items.
 * An integer that a number cannot hold exactly is a bigint.
 *
 * @throws {YamlError} on bad syntax, a key that is repeated with another value, or input past a limit.
 */
export function loadYaml(text: string): unknown[] {
  if (typeof text !== "string") throw new TypeError('loadYaml takes a string: read the file with the encoding "utf8"');
  if (text.length > MAX_TEXT_LENGTH) {
    throw new YamlError("limit", `the text is longer than ${MAX_TEXT_LENGTH} characters`, 1, 1);
  }
  const reader = new DocumentReader();
  const objects: unknown[] = [];
  for (const source of splitDocuments(text)) {
    const { value, problems } = reader.read(source);
    const problem = problems.find(({ isSameValue }) => !isSameValue);
    if (problem) {
      const { code, message, offset, path } = problem;
      const { line, column } = new DocumentMap(source).position(offset);
      throw new YamlError(code, path ? `${JSON.stringify(path.at(-1))}: ${message}` : message, line, column);
    }
    if (value !== null) for (const item of unpackLists(value)) if (!item.isEnvelope) objects.push(item.value);
  }
  return objects;
}
