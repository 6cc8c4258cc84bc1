// kubectl cuts a text into documents line by line before it parses any, so one broken document cannot hide the next.
import { type Problem, STRAY_MARK } from "./problem.js";

/** The text of one document, with `\n` for every line break, and where it starts in the whole. */
export interface Source {
  text: string;
  line: number;
  column: number;
  /** kubectl reads it with its JSON parser, which knows more escapes. */
  json: boolean;
  /** Set if kubectl refuses the way that the document starts. */
  problem?: Problem;
}

const JSON_START = /\s*\{\s*"/y;

function startsJson(text: string, offset: number): boolean {
  JSON_START.lastIndex = offset;
  return JSON_START.test(text);
}

/** Objects that follow one another with nothing between them, as jq writes them. */
function splitJson(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let depth = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0 && startsJson(text, index + 1)) {
      parts.push(text.slice(start, index + 1));
      start = index + 1;
    }
  }
  return [...parts, text.slice(start)];
}

function* splitAtSeparators(text: string): Generator<string> {
  let start = 0;
  for (let end = text.indexOf("\n---"); end !== -1; end = text.indexOf("\n---", start)) {
    yield text.slice(start, end + 1);
    start = end + 1;
  }
  yield text.slice(start);
}

/** The offset of the first character from `offset` on that is neither white space nor part of a comment. */
export function skipBlank(text: string, offset: number): number {
  let index = offset;
  for (let comment = false; index < text.length; index++) {
    const character = text[index];
    if (character === "\n") comment = false;
    else if (character === "#") comment = true;
    else if (!comment && character !== " " && character !== "\t") break;
  }
  return index;
}

/** `hasMarker`: kubectl's parser gets to see the `---`. */
function startProblem(text: string, separated: boolean, hasMarker: boolean): Problem | undefined {
  const offset = skipBlank(text, 0);
  const refusal = (message: string): Problem => ({ code: "syntax", offset, message });
  if (hasMarker && text[3] === "#") return { ...refusal("put a space between --- and this comment"), offset: 3 };
  if (separated && offset < text.length && !text.slice(0, offset).includes("\n"))
    return refusal("kubectl allows only a comment after ---; start on the next line");
  if (text[offset] === "%") return refusal("kubectl cannot read a directive such as %YAML or %TAG; remove the line");
  if (text[offset] === "\uFEFF") return refusal(STRAY_MARK);
  if (hasMarker || !/^\.{3}(?!\S)/.test(text.slice(offset, offset + 4))) return undefined;
  return refusal("kubectl cannot read a document that has only its end; remove the ...");
}

/** Documents that hold only comments are kept, so that nothing of the text is lost but its separators. */
export function* splitDocuments(whole: string): Generator<Source> {
  // Files that were joined have a byte order mark each, which kubectl passes over only at the start of a document.
  const normal = whole.replace(/\r\n?/g, "\n").replace(/(^|\n---.*\n)\uFEFF/g, "$1");
  // A separator that ends no document is left in the next one, where it has to be YAML.
  let isLeftIn = true;
  let line = 1;
  let column = 1;
  for (const part of splitAtSeparators(normal)) {
    const separated = part.startsWith("---");
    const json = startsJson(part, 0);
    // Spaces in place of the separator keep the columns right.
    const marker = separated ? (/^---[ \t]*/.exec(part) as RegExpExecArray)[0].length : 0;
    for (const text of json ? splitJson(part) : [" ".repeat(marker) + part.slice(marker)]) {
      const problem = startProblem(text, separated, separated && isLeftIn);
      yield { text, line, column, json, ...(problem && { problem }) };
      let lineStart = 0;
      for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", lineStart)) {
        line++;
        column = 1;
        lineStart = end + 1;
      }
      column += text.length - lineStart;
    }
    isLeftIn = json || (separated && !isLeftIn && part.indexOf("\n") === part.length - 1);
  }
}
