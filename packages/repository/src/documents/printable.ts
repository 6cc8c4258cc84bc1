/** Control characters, line separators, the marks that reorder text, and spaces that pass for plain ones or none. */
const UNSAFE = /[\p{Cc}\p{Surrogate}\p{Bidi_Control}\u2028\u2029\u00a0\u200b\ufeff\ufffe\uffff]/gu;

/** Users' text on one line, with nothing that a terminal would act on or that XML forbids. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
