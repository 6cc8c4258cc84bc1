export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HASH = 0x23;
export const DASH = 0x2d;
export const COLON = 0x3a;

/** Thrown where a text is not simple. It is no Error, because nobody reads its stack. */
export const NOT_SIMPLE: unique symbol = Symbol("not simple");

export function giveUp(): never {
  throw NOT_SIMPLE;
}

/** A place in a text, whose last character is a line break. */
export class Cursor {
  readonly text: string;
  offset: number = 0;
  /** As of the last `skipBlank()`. It counts from 0, and is -1 at the end of the text. */
  column: number = 0;
  /** The values of the anchors so far. One that is still being read has none. */
  readonly anchors: Map<string, unknown> = new Map();
  #lineStart: number = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Moves past spaces, line breaks and comments, and tells whether it left the line. */
  skipBlank(): boolean {
    const { text } = this;
    const before = this.#lineStart;
    let { offset } = this;
    for (; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === SPACE) continue;
      if (code === NEWLINE) this.#lineStart = offset + 1;
      else if (code === HASH && (offset === 0 || this.isBlank(offset - 1))) offset = text.indexOf("\n", offset) - 1;
      else break;
    }
    this.offset = offset;
    this.column = offset < text.length ? offset - this.#lineStart : -1;
    return this.#lineStart !== before;
  }

  /** After a value, only a comment may follow on its line. */
  endLine(): void {
    if (!this.skipBlank()) giveUp();
  }

  isBlank(offset: number): boolean {
    const code = this.text.charCodeAt(offset);
    return code === SPACE || code === NEWLINE;
  }

  /** Whether it stands at the dash of an item or the colon of a key, each of which needs a blank after it. */
  isAt(indicator: typeof DASH | typeof COLON): boolean {
    return this.text.charCodeAt(this.offset) === indicator && this.isBlank(this.offset + 1);
  }

  /** Moves past what a sticky pattern matches here, and returns that. */
  take(pattern: RegExp): string | undefined {
    const start = this.offset;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }
}
