import type { Path, Range } from "@kubekinds/yaml/internal";
import type { ObjectReference } from "../manifest.js";
import { KNOWN_FIELDS, type SortedText } from "./sort-text.js";

const DOT = "•";
/** It is the same for any text, so that even the length of a value stays hidden. */
export const MASKED: string = DOT.repeat(3);
const DOTS = new RegExp(`${DOT}+(?: +${DOT}+)*`, "g");
/** Shorter values turn up inside other text by chance. */
const SHORTEST_SOUGHT = 4;

/** The text at the same length, with a dot for every character but white space, punctuation and what is harmless. */
function dotted(text: string, harmless: Range[]): string {
  const parts: string[] = [];
  let offset = 0;
  for (const { start, end } of [...harmless, { start: text.length, end: text.length }]) {
    const between = text.slice(offset, start);
    const punctuation = (/[^\s:,{}[\]-]/.test(between) ? /^ *:?/ : /.*/s).exec(between)?.[0] ?? "";
    parts.push(punctuation, between.slice(punctuation.length).replace(/\S/g, DOT), text.slice(start, end));
    offset = end;
  }
  return parts.join("");
}

/** Keeps the values of one document out of code frames, fields, messages and names. */
export class SecretMask {
  readonly #dotted: string;
  readonly #hidden: Set<string>;
  readonly #allHidden: string;
  /** A name or a key that frames show is no secret, even if some value is the same. */
  readonly #shown: Set<string>;

  constructor(text: string, { harmless, hidden }: SortedText) {
    this.#dotted = dotted(text, harmless);
    this.#hidden = hidden;
    this.#shown = new Set([...KNOWN_FIELDS, ...harmless.map(({ value }) => String(value))]);
    this.#allHidden = [...hidden].join("\n");
  }

  /** A part of the document's text. */
  slice(start: number, end: number): string {
    return this.#dotted.slice(start, end).replace(DOTS, MASKED);
  }

  path(path: Readonly<Path>): Path {
    return path.map((segment) => (typeof segment === "string" && this.#hides(segment) ? MASKED : segment));
  }

  /** `quoted` has the values that the message repeats. */
  message(message: string, quoted: readonly unknown[]): string {
    return quoted.reduce((text: string, value) => {
      const written = String(value);
      if (!(typeof value === "string" ? this.#betrays(written) : this.#hidden.has(written))) return text;
      const literal = JSON.stringify(written);
      // Without quotes, a short value may also be a part of the rule's own words, which come after it.
      return text.includes(literal) ? text.replaceAll(literal, MASKED) : text.replace(written, MASKED);
    }, message);
  }

  reference(reference: ObjectReference): ObjectReference {
    const mask = (part: string | null): string | null => (part !== null && this.#hides(part) ? MASKED : part);
    const { apiVersion, kind, name, namespace } = reference;
    return { apiVersion: mask(apiVersion), kind: mask(kind), name: mask(name), namespace: mask(namespace) };
  }

  /** An issue may quote only a part of a value, such as its start, or a text that an expression has made from one. */
  #betrays(quoted: string): boolean {
    const text = quoted.replace(/…$/, "");
    if (!text || KNOWN_FIELDS.includes(text)) return false;
    if (this.#hidden.has(text) || this.#allHidden.includes(text)) return true;
    if (this.#shown.has(text)) return false;
    for (const value of this.#hidden) if (value.length >= SHORTEST_SOUGHT && text.includes(value)) return true;
    return false;
  }

  #hides(text: string): boolean {
    return this.#hidden.has(text) && !this.#shown.has(text);
  }
}
