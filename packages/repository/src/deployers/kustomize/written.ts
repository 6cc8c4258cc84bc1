// A value together with where each of its parts was written.
import { addTo } from "@kubekinds/cluster/internal";
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { findManifests } from "../../documents/find-manifests.js";
import type { InputText, Origin } from "../../documents/input-text.js";
import type { Manifest } from "../../documents/manifest.js";
import { mayHoldSecret } from "../../documents/secrets/detect.js";
import { manifestOfValues, originInText } from "../helm/values/origins.js";
import { lineOfOrigin } from "../known-objects.js";
import { documentsIn, lineOf, type SourceFiles } from "../source-files.js";
import { fold } from "./kustomization.js";

export interface Written<Value = unknown> {
  value: Value;
  originOf(path: Path, atKey?: boolean): Origin | undefined;
}

/** A URL's password, or a token in its query. */
const CREDENTIAL = /https?:\/\/[^/\s@]+@|[?&]\w*(?:token|key|sig|signature)=/i;
const BLOCK_START = /[:-] \|[-+\d]*\s*(?:#|$)/;

/** A JSON patch names no kind, so one that edits `data` may be a Secret's. */
export const isSensitive = (text: string): boolean => mayHoldSecret(text) || /\/data\b|valuesInline/.test(text);

export function groupBy<Key, Item>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function below({ value, originOf }: Written, ...path: Path): Written {
  return { value: valueAt(value, path), originOf: (rest, atKey) => originOf([...path, ...rest], atKey) };
}

/** Of the lists in these fields. */
export function itemsOf(written: Written, ...fields: string[]): Written[] {
  return fields.flatMap((field) => {
    const list = valueAt(written.value, [field]);
    return Array.isArray(list) ? list.map((_, index) => below(written, field, index)) : [];
  });
}

/** Without its manifest, so that a report shows the rendered text beside it. */
export function lineOnly(origin: Origin | undefined, sources: SourceFiles): Origin | undefined {
  if (!origin || "file" in origin) return origin;
  const { file, line } = lineOfOrigin(origin, sources);
  return { file: sources.nameOf(file), line };
}

/** `value` is what was written, with the names of its fields in their usual spelling. */
export function respelt(written: Written, value: Fields): Written<Fields> {
  const asWritten = (path: Path): Path => {
    const found: Path = [];
    for (const key of path) {
      const holder = valueAt(written.value, found);
      const others = isObject(holder) && !Object.hasOwn(holder, key) ? Object.keys(holder) : [];
      found.push(others.find((other) => fold(other) === fold(String(key))) ?? key);
    }
    return found;
  };
  return { value, originOf: (path, atKey) => written.originOf(asWritten(path), atKey) };
}

function writtenAs(manifest: Manifest): Written & { manifest: Manifest } {
  const { trace } = manifest.input;
  const originOf: Written["originOf"] = (path, atKey) => (trace ? trace(manifest, path, atKey) : { manifest, path });
  return { value: manifest.read(), originOf, manifest };
}

/** The objects of a text that another program rendered. */
export function objectsIn(input: InputText): (Written & { manifest: Manifest })[] {
  return [...findManifests(input)].filter(({ hasValue }) => hasValue).map(writtenAs);
}

/** One for each document, or each item of a List. All of someone else's file counts as written at `remoteAt`. */
export function writtenIn(file: string, sources: SourceFiles, remoteAt: Origin | undefined): Written[] {
  const input = sources.input(file);
  const objects = sources.manifests(file);
  const isSettings = ({ reference }: Manifest): boolean =>
    /^(?:Kustomization|\w+Generator|)$/.test(reference.kind ?? "");
  const manifests = objects.length > 0 ? objects : sources.documents(file).map((each) => manifestOfValues(input, each));
  // The lines around a place are masked only in a Secret itself, so these are not shown.
  const showsValues = manifests.some(isSettings) && (isSensitive(input.text) || CREDENTIAL.test(input.text));
  return manifests.map(writtenAs).map((written): Written => {
    if (remoteAt) return { value: written.value, originOf: () => remoteAt };
    return showsValues ? { ...written, originOf: (path) => lineOnly(written.originOf(path), sources) } : written;
  });
}

/** The documents of a patch or a configuration that is written in place, as a text. */
export function writtenInText(text: Written, sources: SourceFiles): Written[] {
  const documents = typeof text.value === "string" ? documentsIn(text.value) : [];
  return documents.map((document) => ({
    value: document.value,
    originOf(path) {
      const outer = text.originOf([]);
      if (!outer || (documents.length === 1 && "manifest" in outer && !isSensitive(text.value as string)))
        return originInText(outer, path);
      const { file, line } = lineOfOrigin(outer, sources);
      // The text of a block scalar starts on the line after its key.
      const isBlock = BLOCK_START.test(sources.input(file).text.split("\n", line)[line - 1] ?? "");
      return { file: sources.nameOf(file), line: line + (isBlock ? lineOf(document, path) : 0) };
    },
  }));
}
