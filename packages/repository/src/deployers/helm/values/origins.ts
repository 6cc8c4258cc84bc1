// Places in YAML that is no object of its own: a values file, or the text in a string of an object.
import { DocumentReader, type Path, type YamlDocument } from "@kubekinds/yaml/internal";
import { DocumentView } from "../../../documents/document-view.js";
import type { InputText, Origin } from "../../../documents/input-text.js";
import { Manifest, referenceOf } from "../../../documents/manifest.js";

export function manifestOfValues(input: InputText, document: YamlDocument, isSecret: boolean = false): Manifest {
  const view = new DocumentView(document, { fragment: isSecret });
  return new Manifest(input, document.source.line, referenceOf(undefined), { view, value: document.value });
}

/** Where `path` is written in the YAML text that stands at `origin`. Only a block with `|` has lines of its own. */
export function originInText(origin: Origin | undefined, path: Path): Origin | undefined {
  if (origin?.inText) return origin.inText(path);
  // With no line, the text is the whole of a file, as that of a configMapGenerator is.
  if (!origin || "file" in origin) return origin && origin.line === undefined ? { ...origin, path } : origin;
  const { manifest } = origin;
  const { view } = manifest;
  const scalar = view?.map.locate([...manifest.path, ...origin.path]).scalar;
  const written = scalar && view?.document.source.text.slice(scalar.start, scalar.end);
  if (!view || !scalar || !written?.startsWith("|")) return origin;
  const line = view.map.position(scalar.start).line + 1;
  const text = `${written.slice(written.indexOf("\n") + 1)}\n`;
  const document = new DocumentReader().read({ text, line, column: 1, json: false });
  if (document.value == null) return origin;
  const inner = manifestOfValues(manifest.input, document, view.mask !== undefined);
  return { ...origin, manifest: inner, path, outer: origin.outer ?? manifest };
}
