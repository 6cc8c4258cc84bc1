import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { DocumentReader, splitDocuments, type YamlDocument } from "@kubekinds/yaml/internal";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { decodeText } from "../files/decode-text.js";

/** The files that rendering looks at, by absolute path. A root may use files that are not among the run's inputs. */
export class SourceFiles {
  /** The paths of the run's inputs, in their order. */
  readonly given: string[];
  readonly #texts: Map<string, InputText>;
  readonly #manifests: Map<string, Manifest[]> = new Map();

  constructor(inputs: readonly InputText[]) {
    this.#texts = new Map(inputs.map((input) => [resolve(input.name), input]));
    this.given = [...this.#texts.keys()];
  }

  /** A file that cannot be read counts as empty. The program that needs it will say what is wrong. */
  input(path: string): InputText {
    let input = this.#texts.get(path);
    if (!input) {
      input = { name: relative("", path), text: "", discovered: true };
      try {
        input.text = decodeText(readFileSync(path));
      } catch {}
      this.#texts.set(path, input);
    }
    return input;
  }

  /** As reports show it. */
  nameOf(path: string): string {
    return this.#texts.get(path)?.name ?? (relative("", path) || ".");
  }

  documents(path: string): YamlDocument[] {
    return documentsIn(this.input(path).text);
  }

  /** The file's objects, with the items of Lists unpacked. */
  manifests(path: string): Manifest[] {
    const manifests =
      this.#manifests.get(path) ?? [...findManifests(this.input(path))].filter(({ hasValue }) => hasValue);
    this.#manifests.set(path, manifests);
    return manifests;
  }
}

/** Those that are not empty. One that cannot be parsed has the value undefined. */
export function documentsIn(text: string): YamlDocument[] {
  const reader = new DocumentReader();
  return [...splitDocuments(text)].map((source) => reader.read(source)).filter(({ value }) => value !== null);
}
