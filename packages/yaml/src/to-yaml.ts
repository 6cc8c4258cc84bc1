import { isObject } from "@kubekinds/runtime/internal";
import { readPlainScalar } from "./parser/resolve.js";
import { MAX_DEPTH, type Path } from "./problem.js";

/** Characters that YAML forbids, or that some reader takes for a line break or a byte order mark. */
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
/** What would start, end or split an unquoted scalar. */
const SYNTAX = /^$|^[\s?:,[\]{}#&*!|>'"%@`]|^-(?:\s|$)|^(?:---|\.\.\.)|[\t\n]|\s#|:\s|[\s:]$/;
/** Text to kubectl, but a date, a number or a special key to other readers of the same file. */
const AMBIGUOUS =
  /^(?:<<|=|\d{4}-\d\d?-\d\d?(?:[Tt ].*)?|[-+]?(?:0[box][-+]?[\da-f_]+|\.?\d[\d_:]*(?:\.[\d_]*)?(?:e[-+]?\d+)?))$/i;

function quote(text: string): string {
  if (/\p{Surrogate}/u.test(text)) throw new TypeError("a string has half of a surrogate pair");
  return JSON.stringify(text).replace(
    new RegExp(UNPRINTABLE, "gu"),
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** On one line, quoted only if it has to be. */
function writeInline(text: string): string {
  const plain = !SYNTAX.test(text) && !UNPRINTABLE.test(text) && !AMBIGUOUS.test(text);
  return plain && readPlainScalar(text) === text ? text : quote(text);
}

/** `indent` is that of the block's lines: two spaces more than its key or dash. */
function writeString(text: string, indent: string): string {
  if (!text.includes("\n") || !/\S/.test(text) || UNPRINTABLE.test(text)) return writeInline(text);
  const depth = /^\s/.test(text) ? "2" : "";
  const chomping = text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = text.replace(/\n$/, "").split("\n");
  return `|${depth}${chomping}\n${lines.map((line) => line && indent + line).join("\n")}`;
}

function writeNumber(value: number): string {
  if (!Number.isFinite(value)) throw new TypeError(`${value} is not a JSON value`);
  // Written in full, a large number would be read back as a bigint. YAML 1.1 wants a dot before an exponent.
  const text = Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
  return text.replace(/^(-?\d)e/, "$1.0e");
}

/** YAML allows 1024 characters before a key's colon, and a character may take four bytes. */
const MAX_SIMPLE_KEY = 256;
const FIRST_KEYS: readonly string[] = ["apiVersion", "kind"];

function toData(value: unknown): unknown {
  return isObject(value) && typeof value.toJSON === "function" ? value.toJSON() : value;
}

function orderedKeys(object: Record<string, unknown>): string[] {
  const keys = Object.keys(object).filter((key) => object[key] !== undefined);
  if (!FIRST_KEYS.every((key) => keys.includes(key))) return keys;
  return [...FIRST_KEYS, ...keys.filter((key) => !FIRST_KEYS.includes(key))];
}

/** Appends to `out`. It keeps `path` up to date, so that an error can say where it arose. */
class Writer {
  readonly out: string[] = [];
  readonly path: Path = [];

  /** `indent` is that of the value's own lines. After a dash or at the top, the first of them has begun. */
  write(raw: unknown, indent: string, afterKey: boolean): void {
    if (this.path.length > MAX_DEPTH) throw new TypeError(`it holds itself, or is nested more than ${MAX_DEPTH} deep`);
    const value = toData(raw);
    const keys = Object.prototype.toString.call(value) === "[object Object]" && isObject(value) && orderedKeys(value);
    if (Array.isArray(value) && value.length > 0) this.#writeList(value, afterKey ? indent.slice(2) : indent, afterKey);
    else if (keys && keys.length > 0) this.#writeMapping(value, keys, indent, afterKey);
    else this.out.push(afterKey ? " " : "", keys ? "{}" : this.#scalar(value, indent), "\n");
  }

  #writeList(items: unknown[], indent: string, afterKey: boolean): void {
    for (let index = 0; index < items.length; index++) {
      this.out.push(index > 0 ? indent : afterKey ? `\n${indent}` : "", "- ");
      this.#writeChild(index, items[index] ?? null, indent, false);
    }
  }

  #writeMapping(object: Record<string, unknown>, keys: string[], indent: string, afterKey: boolean): void {
    for (const [index, key] of keys.entries()) {
      const name = writeInline(key);
      this.out.push(index > 0 ? indent : afterKey ? `\n${indent}` : "");
      this.out.push(name.length > MAX_SIMPLE_KEY ? `? ${name}\n${indent}:` : `${name}:`);
      this.#writeChild(key, object[key], indent, true);
    }
  }

  #writeChild(segment: string | number, value: unknown, indent: string, afterKey: boolean): void {
    this.path.push(segment);
    this.write(value, `${indent}  `, afterKey);
    this.path.pop();
  }

  #scalar(value: unknown, indent: string): string {
    if (typeof value === "string") return indent ? writeString(value, indent) : writeInline(value);
    if (typeof value === "number") return writeNumber(value);
    if (typeof value === "boolean" || typeof value === "bigint" || value === null) return String(value);
    if (Array.isArray(value)) return "[]";
    throw new TypeError(`${Object.prototype.toString.call(value).slice("[object ".length, -1)} is not a JSON value`);
  }
}

/**
 * One YAML document for each object, which kubectl reads back as the same data. Takes one object or several, plain or
 * with a `toJSON` method. Fields that are `undefined` are left out.
 *
 * @throws {TypeError} on what JSON cannot hold, such as NaN, a Map or a cycle.
 */
export function toYaml(objects: Iterable<unknown> | object): string {
  const documents = Symbol.iterator in Object(objects) ? [...(objects as Iterable<unknown>)] : [objects];
  const writer = new Writer();
  for (const [index, document] of documents.entries()) {
    if (index > 0) writer.out.push("---\n");
    try {
      writer.write(document, "", false);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      const place = writer.path.length > 0 ? ` at ${writer.path.slice(0, 20).join(".")}` : "";
      throw new TypeError(`toYaml cannot write object ${index}${place}: ${error.message}`, { cause: error });
    }
  }
  return writer.out.join("");
}
