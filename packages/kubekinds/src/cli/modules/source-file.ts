import { relative } from "node:path";
import { type CompiledModule, compileModule, type Range, type Site } from "@kubekinds/interfaces/loader";
import { type CodeComment, DocumentView, type Excerpt, SecretMask } from "@kubekinds/repository/internal";

export interface Place extends Range {
  file: SourceFile;
}

/** Whether a frame may show a literal, or a key that has no quotes. Undefined where there is no Secret to keep. */
export type IsPublic = ((text: string, isKey: boolean) => boolean) | undefined;

/** A file that a module is made of, as it runs and as reports show it. */
export class SourceFile {
  readonly name: string;
  readonly text: string;
  readonly compiled: CompiledModule;
  readonly #view: DocumentView;
  readonly #masked: WeakMap<object, DocumentView> = new WeakMap();

  constructor(path: string, name: string | undefined, text: string, isAsync: boolean) {
    this.name = name ?? relative("", path);
    this.text = text.replace(/\r\n?/g, "\n");
    this.compiled = compileModule(path, this.text, isAsync);
    this.#view = DocumentView.ofCode(this.text);
  }

  at(site: number): Place {
    const { start, end } = this.compiled.sites[site] as Site;
    return { file: this, start, end };
  }

  excerpt(range: Range, isPublic: IsPublic): Excerpt {
    const view = isPublic ? this.#maskedBy(isPublic) : this.#view;
    // Where the syntax is broken, a value cannot be told from a name.
    const frame = () => (isPublic && this.compiled.fault ? undefined : view.frame(range));
    const isWhole = !view.mask?.slice(range.start, range.end).split("\n")[0]?.includes("•");
    return { ...(isWhole ? this.#view : view).span(range), lastLine: this.lineOf(range.end - 1), frame };
  }

  /** Those that have the word in them. */
  comments(word: string): CodeComment[] {
    return (this.text.includes(word) ? this.compiled.comments() : []).map(({ start, end, subject }) => ({
      file: this.name,
      line: this.lineOf(start),
      text: this.text.slice(start + 2, end).replace(/\*\/$/, ""),
      first: this.lineOf(subject.start),
      last: this.lineOf(subject.end - 1),
    }));
  }

  lineOf(offset: number): number {
    return this.#view.map.position(offset).line;
  }

  #maskedBy(isPublic: NonNullable<IsPublic>): DocumentView {
    let view = this.#masked.get(isPublic);
    if (view) return view;
    const harmless = this.compiled.tokens().filter(({ value, isKey }) => value === undefined || isPublic(value, isKey));
    view = DocumentView.ofCode(this.text, new SecretMask(this.text, { harmless, hidden: new Set() }));
    this.#masked.set(isPublic, view);
    return view;
  }
}
