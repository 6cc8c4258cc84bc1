import { DocumentMap, type Range, type YamlDocument } from "@kubekinds/yaml/internal";
import { printable } from "../printable.js";
import type { Frame, Span } from "../result.js";
import { HIDDEN, hideValues, holdsSecret, mayHoldSecret } from "./secrets.js";

const LINES_BEFORE = 2;
/** Of a longer line, such as minified JSON, a frame shows only the part around the fault. */
const WIDTH = 100;
const HIDDEN_RUN = new RegExp(`${HIDDEN}+(?: +${HIDDEN}+)*`, "g");

/** A document as reports show it. One view serves all the objects of a List. */
export class DocumentView {
  readonly document: YamlDocument;
  #map: DocumentMap | undefined;
  #secret: boolean | undefined;
  #shown: string | undefined;

  constructor(document: YamlDocument) {
    this.document = document;
  }

  get map(): DocumentMap {
    this.#map ??= new DocumentMap(this.document.source);
    return this.#map;
  }

  get secret(): boolean {
    const { value, source } = this.document;
    this.#secret ??= value === undefined ? mayHoldSecret(source.text) : holdsSecret(value);
    return this.#secret;
  }

  /** Of a range that has several lines, such as a block scalar, only the first counts. */
  span({ start, end }: Range): Span {
    const { line, column } = this.map.position(start);
    const length = this.document.source.text.slice(start, end).search(/\n|$/);
    return { line, column, endLine: line, endColumn: column + Math.max(1, length) };
  }

  /** The range's first line and those just above it. */
  frame({ start, end }: Range): Frame | undefined {
    const { value, source } = this.document;
    if (this.secret && value === undefined) return undefined;
    const { lineStarts } = this.map;
    const last = this.map.position(start).line - source.line;
    const lineStart = lineStarts[last] ?? 0;
    const lineEnd = (index: number): number => (lineStarts[index + 1] ?? source.text.length + 1) - 1;
    const from = start - lineStart > WIDTH * 0.8 ? start - WIDTH / 4 : lineStart;
    const to = Math.min(lineEnd(last), from + WIDTH);
    const lead = from > lineStart ? "…" : "";
    const lines = [];
    for (let index = lead ? last : Math.max(0, last - LINES_BEFORE); index <= last; index++) {
      const first = index === last ? from : (lineStarts[index] ?? 0);
      const shown = this.#show(first, Math.min(lineEnd(index), first + WIDTH));
      const text = `${lead}${shown}${first + WIDTH < lineEnd(index) ? "…" : ""}`.trimEnd();
      if (text || lines.length > 0 || index === last) lines.push({ line: source.line + index, text });
    }
    const length = Math.max(1, this.#show(start, Math.min(end, to)).trimEnd().length);
    return { lines, start: lead.length + this.#show(from, start).length, length };
  }

  #show(start: number, end: number): string {
    const { text } = this.document.source;
    this.#shown ??= this.secret ? hideValues(text, this.map.root) : text;
    const part = printable(this.#shown.slice(start, end).replaceAll("\t", " "));
    // Even the length of a value stays hidden.
    return this.secret ? part.replace(HIDDEN_RUN, HIDDEN.repeat(3)) : part;
  }
}
