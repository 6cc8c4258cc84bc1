// Flux substitutes in the YAML that kustomize writes, and parses the result. So `${PORT}` may become a number whatever
// quotes its source has, and a value's own quotes and colons may break the text around it.
import { isObject } from "@kubekinds/runtime/internal";
import { DocumentReader } from "@kubekinds/yaml/internal";
import { expand, type Lookup, SubstitutionError } from "./envsubst.js";

/** Where a scalar stands, which decides what the result may be: `a: b` is a mapping as an item, and an error as a value. */
export type Position = "key" | "value" | "item";

const NEEDS_ESCAPES = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]| \n|\n.* $/;
const NEEDS_QUOTES = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?] |---|\.\.\.)|: | #|[ :]$/;

function asKustomizeWrites(text: string, position: Position): string {
  const hasLines = text.includes("\n");
  if (NEEDS_ESCAPES.test(text) || (hasLines && position === "key"))
    return JSON.stringify(text).replace(/[\x7f-\x9f]/g, (control) => `\\x${control.charCodeAt(0).toString(16)}`);
  if (!hasLines) return NEEDS_QUOTES.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
  const header = `|${/^\s/.test(text) ? 2 : ""}${text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-"}`;
  return `${header}\n${text.replace(/\n$/, "").replace(/^(?=.)/gm, "  ")}`;
}

/**
 * What becomes of a scalar. With an unknown variable it stays a text, which has a stand-in.
 *
 * @throws {SubstitutionError} if Flux cannot read a `${`, or the YAML that comes of it.
 */
export function substitute(scalar: string, position: Position, lookup: Lookup): { value: unknown; unknown: boolean } {
  const written = asKustomizeWrites(scalar, position);
  const { text, unknown } = expand(written, lookup);
  if (unknown) return { value: expand(scalar, lookup).text, unknown };
  if (text === written) return { value: scalar, unknown };
  const line = { key: `${text}: 0`, value: `key: ${text}`, item: `- ${text}` }[position];
  const { value } = new DocumentReader().read({ text: `${line}\n`, line: 1, column: 1, json: false });
  const [entry] = (position === "item" ? Array.isArray(value) : isObject(value)) ? Object.entries(value as object) : [];
  if (!entry) throw new SubstitutionError();
  return { value: entry[position === "key" ? 0 : 1], unknown };
}
