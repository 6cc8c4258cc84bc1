import { isObject } from "@kubekinds/runtime/internal";
import { DocumentReader, type Path, type Problem, type Source } from "@kubekinds/yaml/internal";
import { DocumentView } from "./document-view.js";
import type { Surroundings } from "./find-documents.js";
import type { InputText } from "./input-text.js";

/** How a manifest names its object. A part that it leaves out is null. */
export interface ObjectReference {
  apiVersion: string | null;
  kind: string | null;
  name: string | null;
  namespace: string | null;
}

const NONE: readonly never[] = [];

function text(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

export function referenceOf(value: unknown): ObjectReference {
  const { apiVersion, kind, metadata } = isObject(value) ? value : ({} as Record<string, unknown>);
  const { name, generateName, namespace } = isObject(metadata) ? metadata : ({} as Record<string, unknown>);
  return {
    apiVersion: text(apiVersion),
    kind: text(kind),
    name: text(name) ?? text(generateName),
    namespace: text(namespace),
  };
}

/** What a document gives a manifest. With no `value`, there are only the faults of the text to report. */
export interface Content {
  view: DocumentView;
  path?: Path;
  value?: unknown;
  problems?: Problem[];
  /** Other objects are in the same document. */
  shared?: boolean;
}

/**
 * One entry of the report, before it has its issues: an object, or a file or a document that gave none. After
 * `release()` it holds little more than its place in the text, so a set can keep one for each of its objects.
 */
export class Manifest {
  readonly input: InputText;
  readonly line: number;
  readonly reference: ObjectReference;
  /** Where the object stands in its document: `[]`, or such as `["items", 3]`. */
  readonly path: Readonly<Path>;
  /** The faults of its text. */
  readonly problems: readonly Problem[];
  /** Whether `read()` has anything to give. */
  readonly hasValue: boolean;
  /** Why it is not checked. */
  skipped: string | undefined;
  readonly surroundings: Surroundings | undefined;
  /** The text of its document. */
  readonly source: Source | undefined;
  #content: Content | undefined;

  constructor(input: InputText, line: number, reference: ObjectReference, content?: Content) {
    this.input = input;
    this.line = line;
    this.reference = reference;
    this.path = content?.path?.length ? content.path : NONE;
    this.problems = content?.problems?.length ? content.problems : NONE;
    this.hasValue = content?.value !== undefined;
    this.surroundings = content?.view.surroundings;
    this.source = content?.view.document.source;
    this.#content = content;
  }

  /** False for a file or a document that is passed over for being no manifest. */
  get isManifest(): boolean {
    return this.source !== undefined;
  }

  /** The object. After `release()`, each call parses its text again. */
  read(): unknown {
    return this.hasValue ? this.#load()?.value : undefined;
  }

  /** Finds places in its document, which it then keeps parsed until the next `release()`. */
  get view(): DocumentView | undefined {
    this.#content ??= this.#load();
    return this.#content?.view;
  }

  release(): void {
    // A document that is shared would otherwise be parsed again for every object in it.
    if (!this.#content?.shared) this.#content = undefined;
  }

  #load(): Content | undefined {
    if (this.#content || !this.source) return this.#content;
    const view = new DocumentView(new DocumentReader().read(this.source), this.surroundings);
    return { view, value: this.hasValue ? view.objects()[0]?.value : undefined };
  }
}
