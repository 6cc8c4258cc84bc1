import { printable } from "@kubekinds/cluster/internal";
import { type Listed, unpackLists } from "@kubekinds/runtime/internal";
import { DocumentMap, type Range, unpackItems, type YamlDocument } from "@kubekinds/yaml/internal";
import type { Surroundings } from "./find-documents.js";
import { isSecretDocument } from "./secrets/detect.js";
import { SecretMask } from "./secrets/mask.js";
import { sortText } from "./secrets/sort-text.js";

/** Lines and columns are counted from 1. The end is just past the last character. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Frame {
  /** Rendered output has no line numbers, because they would not be those of the file that the report names. */
  lines: { line?: number; text: string }[];
  /** The part of the last line to underline, counted from 0. */
  start: number;
  length: number;
}

const LINES_BEFORE = 2;
/** Of a longer line, such as minified JSON, a frame shows only the part around the fault. */
const WIDTH = 100;

/** A document as reports show it. One view serves all the objects of a List. */
export class DocumentView {
  readonly document: YamlDocument;
  readonly surroundings: Surroundings | undefined;
  #map: DocumentMap | undefined;
  #mask: SecretMask | undefined | null = null;

  constructor(document: YamlDocument, surroundings: Surroundings | undefined) {
    this.surroundings = surroundings;
    this.document = document;
  }

  /** For the positions and frames of a text that is no YAML. */
  static ofCode(text: string, mask?: SecretMask): DocumentView {
    const source = { text, line: 1, column: 1, json: false };
    const view = new DocumentView({ source, value: null, problems: [] }, undefined);
    view.#mask = mask;
    return view;
  }

  get map(): DocumentMap {
    this.#map ??= new DocumentMap(this.document.source);
    return this.#map;
  }

  /** Undefined unless the document may hold a Secret's values. */
  get mask(): SecretMask | undefined {
    if (this.#mask !== null) return this.#mask;
    const { value, source } = this.document;
    const fragment = this.surroundings?.fragment ?? false;
    const isSecret = fragment || isSecretDocument(this.document);
    const sorted = isSecret && sortText(source.text, value === undefined ? undefined : this.map.root, fragment);
    this.#mask = sorted ? new SecretMask(source.text, sorted) : undefined;
    return this.#mask;
  }

  /** The objects in it, with their paths. */
  objects(): Listed[] {
    const list = this.surroundings?.list;
    return list ? unpackItems(list, this.document.value) : unpackLists(this.document.value);
  }

  /** Of a range that has several lines, such as a block scalar, only the first counts. */
  span({ start, end }: Range): Span {
    const { line, column } = this.map.position(start);
    const length = this.mask ? 1 : this.document.source.text.slice(start, end).search(/\n|$/);
    return { line, column, endLine: line, endColumn: column + Math.max(1, length) };
  }

  /** The range's first line and those just above it. */
  frame({ start, end }: Range): Frame | undefined {
    const { value, source } = this.document;
    if (this.mask && value === undefined) return undefined;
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
    return printable((this.mask ?? this.document.source.text).slice(start, end).replaceAll("\t", " "));
  }
}
