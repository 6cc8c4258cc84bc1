import { leftoverBefore, type Problem } from "../problem.js";
import type { Source } from "../split.js";

export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HASH = 0x23;
export const DASH = 0x2d;
export const COLON = 0x3a;
export const QUESTION_MARK = 0x3f;

export const TAB_INDENTS = "a tab is used for indentation; YAML allows only spaces";

const UNUSUAL = /[^\t\n -~\xa0-\u2027\u202a-\ufffd]/;
const FORBIDDEN = /[^\t\n -~\x85\xa0-\ufffd]/;

/** Offsets in the document's own text. */
export interface Range {
  start: number;
  end: number;
}

/** How the parser stops. It is no Error, because nobody reads its stack. */
export class Refusal {
  readonly problem: Problem;

  constructor(problem: Problem) {
    this.problem = problem;
  }
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Stands at the start of a token: what reads one also moves past the blanks and comments after it. */
export class Cursor {
  /** It ends in a line break, and has `\n` for each. */
  readonly text: string;
  /** The same, but with U+2028 and U+2029, which are line breaks that a scalar keeps as they are. */
  readonly written: string;
  offset: number = 0;
  lineStart: number = 0;
  /** It counts from 0, and is -1 at the end of the document. */
  column: number = 0;
  /** Where the last token ended. */
  end: number = 0;
  /** Where the last scalar in quotes or after `|` or `>` ended. What such a one holds is no cause of an error. */
  literalEnd: number = 0;
  /** Whether a key or a dash may come here: first on a line, or after the `-`, `?` or lone `:` of an entry. */
  mayStartBlock: boolean = true;
  /** How many brackets are open. */
  flowLevel: number = 0;
  /** They are collected only if this is set. */
  comments: Range[] | undefined;
  /** The first thing that passed only because the text looks like JSON. */
  onlyInJson: Problem | undefined;
  readonly #json: boolean;

  constructor({ text, json }: Source) {
    this.#json = json;
    this.text = this.written = text.endsWith("\n") ? text : `${text}\n`;
    if (!UNUSUAL.test(text) || (json && isJson(text))) return;
    const offset = text.search(FORBIDDEN);
    if (text[offset] === "\0") this.refuse("the text holds a NUL character; if it is UTF-16, save it as UTF-8", offset);
    if (offset !== -1) this.refuse("YAML does not allow this non-printable character; remove it", offset);
    this.written = this.written.replaceAll("\x85", "\n");
    this.text = this.written.replace(/[\u2028\u2029]/g, "\n");
  }

  refuse(message: string, offset: number = this.offset, code: Problem["code"] = "syntax"): never {
    const leftover = code === "syntax" ? leftoverBefore(this.text, offset, this.literalEnd) : undefined;
    throw new Refusal(leftover ?? { code, message, offset });
  }

  refuseUnlessJson(message: string, offset: number): void {
    if (!this.#json) this.refuse(message, offset);
    this.onlyInJson ??= { code: "syntax", message, offset };
  }

  /** Ends a token at `end`, and moves to the next, of which there is none before `from`. */
  next(end: number, mayStartBlock: boolean = false, from: number = end): void {
    const { text } = this;
    let offset = from;
    this.end = end;
    this.mayStartBlock = mayStartBlock;
    for (; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === SPACE) continue;
      if (code === NEWLINE) {
        this.lineStart = offset + 1;
        this.mayStartBlock = true;
      } else if (code === HASH) {
        const lineEnd = text.indexOf("\n", offset);
        this.comments?.push({ start: offset, end: lineEnd });
        offset = lineEnd - 1;
      } else if (code !== TAB) break;
      else if (this.mayStartBlock && this.flowLevel === 0) this.refuseUnlessJson(TAB_INDENTS, offset);
    }
    this.offset = offset;
    this.column = this.endsDocument(offset) ? -1 : offset - this.lineStart;
  }

  endsDocument(offset: number): boolean {
    if (offset !== this.lineStart) return false;
    return offset === this.text.length || (this.text.startsWith("...", offset) && this.isBlank(offset + 3));
  }

  /** Most tokens start with one, which spares asking for every other kind. */
  isAtLetter(): boolean {
    const lowerCase = this.text.charCodeAt(this.offset) | 0x20;
    return lowerCase >= 0x61 && lowerCase <= 0x7a;
  }

  isBlank(offset: number): boolean {
    const code = this.text.charCodeAt(offset);
    return code === SPACE || code === NEWLINE || code === TAB;
  }

  /** Each needs a blank after it, but for `:` and `?` between brackets. */
  isAt(indicator: typeof DASH | typeof COLON | typeof QUESTION_MARK): boolean {
    if (this.column === -1 || this.text.charCodeAt(this.offset) !== indicator) return false;
    return this.isBlank(this.offset + 1) || (this.flowLevel > 0 && indicator !== DASH);
  }

  /** What a sticky pattern matches here. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text);
  }
}
