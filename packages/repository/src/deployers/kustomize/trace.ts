// Finds where a field of kustomize's output was written: in the last patch that has it, in the object's own file, or in
// a kustomization.

import { basename } from "node:path";
import { matchesAt, textAt } from "@kubekinds/cluster/internal";
import { isObject, ownValue, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { InputText, Origin } from "../../documents/input-text.js";
import type { Manifest } from "../../documents/manifest.js";
import { documentsIn, lineOf, type SourceFiles } from "../source-files.js";
import { KUSTOMIZATION_FILES } from "./kustomization.js";

/** For each document of the output: its first line, and the file that kustomize says it came from. */
export type Origins = { line: number; file: string | undefined }[];

const INLINE_PATCHES = [
  "patches.*.patch",
  "patchesJson6902.*.patch",
  "patchesStrategicMerge.*",
  "spec.patches.*.patch",
];

interface Field {
  object: Manifest;
  path: Path;
}

/** Kustomize prints every object in one style, with the annotations of its metadata at this indentation. */
const ORIGIN = /^( {2}annotations:\n(?: {4}.*\n|\n)*?) {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m;

/** Takes the origins out of the output, because they would not be applied. */
export function splitOrigins(
  output: string,
  locate: (path: string) => string | undefined,
): { text: string; origins: Origins } {
  const origins: Origins = [];
  let line = 1;
  const documents = output.split(/^(?=---\n)/m).map((document) => {
    const origin = ORIGIN.exec(document)?.[2] ?? "";
    const path = /^ {6}repo: /m.test(origin)
      ? undefined
      : /^ {6}(?:path|configuredIn): (['"]?)(.*)\1$/m.exec(origin)?.[2];
    const text = origin ? document.replace(ORIGIN, "$1").replace(/^ {2}annotations:\n(?! {4})/m, "") : document;
    origins.push({ line, file: path && locate(path) });
    line += text.split("\n").length - 1;
    return text;
  });
  return { text: documents.join(""), origins };
}

/** Kustomize may have put a prefix and a suffix on the name, so the longest name within it wins. */
function findSource({ reference }: Manifest, candidates: readonly Manifest[]): Manifest | undefined {
  const score = ({ reference: { name, namespace } }: Manifest): number =>
    (name && reference.name?.includes(name) ? 2 * name.length : 0) + Number(namespace === reference.namespace);
  const ofKind = candidates.filter((other) => other.reference.kind === reference.kind);
  return ofKind.reduce<Manifest | undefined>(
    (best, other) => (best && score(best) >= score(other) ? best : other),
    undefined,
  );
}

/** The place in a strategic merge patch or a JSON patch that sets the field. */
function findInPatch({ object, path }: Field, patch: unknown): Path | undefined {
  const rendered = object.read();
  if (!Array.isArray(patch)) {
    const match = followPath(rendered, path, patch);
    return textAt(patch, "kind") === object.reference.kind && match.isExact ? match.path : undefined;
  }
  for (const [index, operation] of [...patch.entries()].reverse()) {
    const pointer = (textAt(operation, "path") ?? "")
      .split("/")
      .slice(1)
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (
      pointer.length === 0 ||
      !pointer.every((key, depth) => key === String(path[depth]) || (key === "-" && depth < path.length))
    )
      continue;
    const edited = valueAt(rendered, path.slice(0, pointer.length));
    const match = followPath(edited, path.slice(pointer.length), operation.value);
    if (match.isExact) return [index, "value", ...match.path];
  }
}

function findInEditor(field: Field, file: string, sources: SourceFiles): Origin | undefined {
  for (const manifest of sources.manifests(file)) {
    const path = findInPatch(field, manifest.read());
    if (path && manifest.reference.kind) return { manifest, path };
  }
  for (const document of sources.documents(file)) {
    const path = findInPatch(field, document.value);
    if (path) return { file: sources.nameOf(file), line: lineOf(document, path) };
    for (const inline of INLINE_PATCHES.flatMap((pattern) => matchesAt(document.value, pattern))) {
      for (const patch of typeof inline.value === "string" ? documentsIn(inline.value) : []) {
        const inner = findInPatch(field, patch.value);
        // The text of a block scalar starts on the line after its key.
        if (inner) return { file: sources.nameOf(file), line: lineOf(document, inline.path) + lineOf(patch, inner) };
      }
    }
  }
}

/** A kustomization's namespace, labels, images and the like end up in fields that the object's own file lacks. */
function findInKustomizations(
  { object, path }: Field,
  files: readonly string[],
  sources: SourceFiles,
): Origin | undefined {
  const value = valueAt(object.read(), path);
  if (value === "" || (typeof value !== "string" && typeof value !== "number")) return undefined;
  for (const file of files) {
    const isWritten = (line: string): boolean => line.replace(/["'\s]/g, "").endsWith(`:${value}`);
    const index = sources.input(file).text.split("\n").findIndex(isWritten);
    if (index !== -1) return { file: sources.nameOf(file), line: index + 1 };
  }
}

/** `editors` are the kustomizations and patch files in the order in which they were applied. */
export function traceKustomize(
  origins: Origins,
  editors: readonly string[],
  rootFile: string,
  sources: SourceFiles,
): InputText["trace"] {
  const lastFirst = editors.toReversed();
  const kustomizations = lastFirst.filter((file) => file === rootFile || KUSTOMIZATION_FILES.includes(basename(file)));
  return (object, path) => {
    const file = origins.findLast(({ line }) => line <= object.line)?.file;
    const manifest = file ? findSource(object, sources.manifests(file)) : undefined;
    const own = manifest && followPath(object.read(), path, manifest.read());
    if (manifest && own?.isExact) return { manifest, path: own.path };
    const field = { object, path };
    for (const editor of path.length > 0 ? lastFirst : []) {
      const origin = findInEditor(field, editor, sources);
      if (origin) return origin;
    }
    const inKustomization = findInKustomizations(field, kustomizations, sources);
    return (
      inKustomization ?? (manifest && own ? { manifest, path: own.path } : { file: sources.nameOf(file ?? rootFile) })
    );
  };
}

/** The fields by which patches find an item of a list, most telling first. */
const MERGE_KEYS = ["mountPath", "containerPort", "name", "port", "ip", "devicePath", "topologyKey"];

/** A patch may add, remove or reorder items, so an index of the output says little about the source. */
function indexOf(item: unknown, index: number, items: readonly unknown[]): number {
  const key = isObject(item) ? MERGE_KEYS.find((name) => ownValue(item, name) !== undefined) : undefined;
  if (!key) return isObject(item) || items[index] === item ? index : items.indexOf(item);
  const isSame = (other: unknown): boolean => isObject(other) && other[key] === (item as typeof other)[key];
  return isSame(items[index]) ? index : items.findIndex(isSame);
}

export interface Match {
  /** As much of the path as the source has, in the source's own indexes. */
  path: Path;
  /** The source has the whole path and, if a scalar stands there, the same one. */
  isExact: boolean;
}

/** Follows a path of a rendered object through one of the objects or patches that it was made from. */
export function followPath(rendered: unknown, path: Readonly<Path>, source: unknown): Match {
  const followed: Path = [];
  let [output, input] = [rendered, source];
  for (const segment of path) {
    output = (output as Record<string, unknown> | undefined)?.[segment];
    const key = Array.isArray(input) && typeof segment === "number" ? indexOf(output, segment, input) : segment;
    if (typeof input !== "object" || input === null || !Object.hasOwn(input, key))
      return { path: followed, isExact: false };
    input = (input as Record<string, unknown>)[key];
    followed.push(key);
  }
  return { path: followed, isExact: output === input || (typeof output === "object" && typeof input === "object") };
}
