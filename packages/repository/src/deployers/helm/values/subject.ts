import { valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Manifest, ObjectReference } from "../../../documents/manifest.js";
import { documentsIn } from "../../source-files.js";
import { withValue } from "./release-values.js";

/** A rendered object in which a field's value is sought. A chart of Applications writes their values as YAML in a text. */
export class Subject {
  readonly reference: ObjectReference;
  readonly template: string;
  #value: unknown;

  /** `texts` are the paths of those texts that count as the YAML in them, the outermost first. */
  constructor(
    private readonly manifest: Manifest,
    private readonly texts: readonly Path[],
  ) {
    this.reference = manifest.reference;
    this.template = manifest.surroundings?.template ?? "";
  }

  read(): unknown {
    this.#value ??= this.#opened(this.manifest.read());
    return this.#value;
  }

  /** What stands in its place in a document of another rendering. */
  counterpartIn(document: unknown): unknown {
    return this.#opened(valueAt(document, this.manifest.path));
  }

  #opened(object: unknown): unknown {
    return this.texts.reduce((root, path) => {
      const text = valueAt(root, path);
      return typeof text === "string" ? withValue(root, path, documentsIn(text)[0]?.value) : root;
    }, object);
  }
}
