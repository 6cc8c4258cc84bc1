// The only ways that a CRD's text gets into Python: as a literal, or as a docstring.
import { isObject } from "@kubekinds/runtime/internal";

const WIDTH = 116;
/** Characters that end a line for some tool, or that hide or reorder what a reader sees. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

function escaped(text: string, quotes: RegExp): string {
  // The API server reads half a surrogate pair as U+FFFD, and Pydantic cannot hold one.
  return text
    .replace(/\p{Cs}/gu, "\uFFFD")
    .replace(quotes, "\\$&")
    .replace(UNSEEN, (char) => {
      const hex = (char.codePointAt(0) as number).toString(16);
      return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
    });
}

export function pythonLiteral(value: unknown): string {
  if (typeof value === "string") return `"${escaped(value, /["\\]/g)}"`;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number" && !Number.isFinite(value)) return `float("${value}")`;
  // JavaScript prints a large whole number with zeros for its last digits, and Python would take them at their word.
  if (typeof value === "number" && Number.isInteger(value)) return String(BigInt(value));
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (!isObject(value)) return value == null ? "None" : String(value);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${entries.map(([key, part]) => `${pythonLiteral(key)}: ${pythonLiteral(part)}`).join(", ")}}`;
}

export function pythonTuple(items: readonly string[]): string {
  return `(${items.join(", ")}${items.length === 1 ? "," : ""})`;
}

function wrapped(line: string): string[] {
  const lines: string[] = [];
  let current: string | undefined;
  for (const word of line.split(" ")) {
    const isFull = current !== undefined && current.length + word.length >= WIDTH;
    if (isFull) lines.push(current as string);
    current = current === undefined || isFull ? word : `${current} ${word}`;
  }
  return [...lines, current ?? ""];
}

/** The lines of a docstring with these paragraphs. None if there is nothing to say. */
export function docstring(paragraphs: readonly (string | undefined)[]): string[] {
  const text = paragraphs.flatMap((paragraph) => paragraph?.trim() || []).join("\n\n");
  if (!text) return [];
  const lines = text
    .split(/\r\n|[\n\r]/)
    .flatMap((line) => wrapped(escaped(line.replaceAll("\t", "    "), /\\|"(?="|$)/g)))
    // mypy takes settings from a line that starts like this, even inside a string.
    .map((line) => line.trimEnd().replace(/^# mypy/, " $&"));
  return lines.length === 1 ? [`"""${lines[0]}"""`] : [`"""${lines[0]}`, ...lines.slice(1), '"""'];
}
