import { styleText } from "node:util";

export type Paint = (style: "bold" | "dim" | "red" | "yellow" | "green" | "cyan", text: string) => string;

/** Colour on a terminal, unless NO_COLOR is set. FORCE_COLOR turns it on anywhere. */
export function painter(stream: NodeJS.WriteStream): Paint {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const coloured = FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && stream.hasColors();
  if (NO_COLOR || !coloured) return (_, text) => text;
  return (style, text) => styleText(style, text, { validateStream: false });
}

/** Control characters, line separators, the marks that reorder text, and spaces that pass for plain ones or none. */
const UNSAFE = /[\p{Cc}\p{Surrogate}\p{Bidi_Control}\u2028\u2029\u00a0\u200b\ufeff\ufffe\uffff]/gu;

/** Users' text on one line, with nothing that a terminal would act on or that XML forbids. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
