// The result of a template, and who is to blame for each part of it: a line of the template, or a parameter.
import { valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { manifestOfValues, originInText } from "../helm/values/origins.js";
import { lineOfOrigin } from "../known-objects.js";
import { documentsIn, type SourceFiles } from "../source-files.js";
import type { Piece, Read, Rendering } from "./go-template/execute.js";
import { at, fromPlain, isCollection, placeOf, print, type Value, type Written } from "./go-template/values.js";

export interface WrittenTemplate {
  text: string;
  written: Written | undefined;
  sources: SourceFiles;
}

/** The line of an offset, if the template is written as a block. */
export function placeInTemplate({ text, written, sources }: WrittenTemplate, offset: number): Origin | undefined {
  const origin = written?.();
  if (!origin) return undefined;
  const { file, line } = lineOfOrigin(origin, sources);
  const index = text.slice(0, offset).split("\n").length - 1;
  const isThere = sources.input(file).text.split("\n")[line + index]?.trim() === text.split("\n")[index]?.trim();
  return isThere ? { file: sources.nameOf(file), line: line + index + 1 } : origin;
}

/** The parameter that is the whole of a text, or the only one in it that no name could hold. */
function blamed(text: string, reads: readonly Read[]): Origin | undefined {
  const parts = reads.flatMap(([value, written]) => (isCollection(value) ? [] : [[print(value), written] as const]));
  const whole = parts.findLast(([part]) => part === text);
  const odd = parts.filter(([part]) => /[^a-z\d.-]/.test(part) && text.includes(part) && !text.includes("\n"));
  return (whole ?? (new Set(odd.map(([part]) => part)).size === 1 ? odd[0] : undefined))?.[1]?.();
}

/** Where a map that was printed whole, as by toYaml, has this value at the end of this path. */
function placeInCollections(value: Value, path: Path, reads: readonly Read[], atKey?: boolean): Origin | undefined {
  const text = print(value);
  for (const start of path.keys()) {
    const end = path.slice(start);
    const [root] = reads.findLast(([read]) => at(read, ...end) !== undefined && print(at(read, ...end)) === text) ?? [];
    if (root) return placeOf(root, end, atKey);
  }
  return undefined;
}

export class RenderedText {
  readonly text: string;
  #yaml: Origin | undefined;

  constructor(
    private readonly template: WrittenTemplate,
    private readonly rendering: Rendering,
  ) {
    this.text = rendering.pieces.map(({ text }) => text).join("");
  }

  /** Of the text as a whole. */
  origin(atKey?: boolean): Origin | undefined {
    const parameter = atKey ? undefined : blamed(this.text, this.rendering.reads);
    const own = parameter ? undefined : this.template.written?.(atKey);
    return parameter ?? (own && { ...own, inText: (path) => this.originOfField(path) });
  }

  /** Of a field, where the text is YAML. */
  originOfField(path: Path, atKey?: boolean): Origin | undefined {
    if (!this.#yaml) {
      const [document] = documentsIn(this.text);
      this.#yaml = document && { manifest: manifestOfValues({ name: "", text: this.text }, document), path: [] };
    }
    return this.#originOf(this.#yaml && { ...this.#yaml, path }, atKey);
  }

  /** `field` is a place in the rendered text. */
  #originOf(field: Origin | undefined, atKey?: boolean): Origin | undefined {
    const { template, rendering } = this;
    if (!field || !("manifest" in field)) return template.written?.();
    const [first, ...others] = this.#piecesOn(lineOfOrigin(field, template.sources).line);
    if (!first) return template.written?.();
    const value = fromPlain(valueAt(field.manifest.read(), field.path));
    const action = [first, ...others].findLast(({ isLiteral }) => !isLiteral);
    const reads = rendering.reads.slice(0, action?.readCount ?? 0);
    const parameter =
      (first.isLiteral ? undefined : placeInCollections(value, field.path, reads, atKey)) ??
      (atKey || isCollection(value) ? undefined : blamed(print(value), reads));
    const own = parameter ? undefined : placeInTemplate(template, first.offset);
    return parameter ?? (own && { ...own, inText: (path) => this.#originOf(originInText(field, path)) });
  }

  /** Those that give more than spaces to a line, counted from 1. A literal one's offset is that of its part there. */
  #piecesOn(line: number): Piece[] {
    let current = 1;
    return this.rendering.pieces.flatMap((piece) => {
      const parts = piece.text.split("\n");
      const index = line - current;
      current += parts.length - 1;
      if (!parts[index]?.trim()) return [];
      const skipped = piece.isLiteral ? parts.slice(0, index).reduce((sum, part) => sum + part.length + 1, 0) : 0;
      return [{ ...piece, offset: piece.offset + skipped }];
    });
  }
}
