// The objects that deployers refer to by name: sources, values, variables and clusters.
import { sep } from "node:path";
import { addTo, ensure, groupOf } from "@kubekinds/cluster/internal";
import { exactJson } from "@kubekinds/runtime/internal";
import type { Variables } from "../applies/resolve.js";
import { sentRequest } from "../applies/sending.js";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText, Origin } from "../documents/input-text.js";
import { type Manifest, referenceOf } from "../documents/manifest.js";
import type { KnownObject, KnownObjects, ObjectName, Place, RenderOptions } from "./deployer.js";
import type { SourceFiles } from "./source-files.js";

/** Of two that are equally near, what a root rendered is surer than a file which an overlay may yet change. */
const [WRITTEN, CONTEXT, RENDERED] = [0, 1, 2];

interface Entry extends KnownObject {
  namespace: string | null;
  text: Text;
}

interface Text {
  input: InputText;
  rank: number;
  /** The text's own, or that of the root whose output it is. */
  file: string;
  /** Its nearness to a cluster's entry is measured from here. */
  home: string;
  /** It is the output of a root that turned out to deploy nothing. */
  isDropped?: boolean;
}

/** The look-ups of one call of a deployer. */
export interface View {
  objects: KnownObjects;
  /** The same, but that the work tree's outputs go over those of their tags. */
  unreleased: KnownObjects;
  /** What was found by name. */
  found: KnownObject[];
  /** Whether any would now have another answer. */
  isStale(): boolean;
}

export function knownObject(manifest: Manifest, file: string, variables: Variables | undefined): KnownObject {
  const request = sentRequest(manifest, variables);
  const { trace } = manifest.input;
  return {
    object: request.read(),
    unknowns: request.unknowns ?? [],
    file,
    originOf: (path, atKey) => (trace ? trace(manifest, path, atKey) : { manifest, path }),
  };
}

export function lineOfOrigin(origin: Origin, sources: SourceFiles): Place {
  if ("file" in origin) return { file: sources.pathOf(origin.file), line: origin.line ?? 1 };
  const { manifest, path } = origin;
  const map = manifest.view?.map;
  const located = map?.locate([...manifest.path, ...path]);
  const line = map && located ? map.position((located.key ?? located).start).line : manifest.line;
  return { file: sources.pathOf(manifest.input.name), line };
}

/** Equal for two places in one object, or in one template. */
export function documentOf(origin: Origin | undefined): string | undefined {
  if (!origin || "file" in origin) return origin?.file;
  const { input, line } = origin.outer ?? origin.manifest;
  return `${input.name}:${line}`;
}

/** The file that an object of a root's output is written in, or else the root's own. */
export function fileOf(manifest: Manifest, file: string, sources: SourceFiles): string {
  const origin = manifest.input.trace?.(manifest, []);
  return origin && "manifest" in origin ? sources.pathOf(origin.manifest.input.name) : file;
}

function commonDepth(a: string, b: string): number {
  const [ours, theirs] = [a.split(sep), b.split(sep)];
  const depth = ours.findIndex((part, index) => part !== theirs[index]);
  return depth === -1 ? ours.length : depth;
}

/** The path as far as its first step away from the entry file. */
function branchOf(path: string, entryFile: string): string {
  return path.split(sep, commonDepth(path, entryFile) + 1).join(sep);
}

/** A repository has the same names once for each cluster, so the object nearest to the cluster's entry is taken. */
function nearest(entries: readonly Entry[], entryFile: string): Entry | undefined {
  const scores = entries.map(({ text: { home, rank } }) => commonDepth(home, entryFile) * 3 + rank);
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  const [first, ...others] = entries.filter((_, index) => scores[index] === top);
  const text = others.length > 0 && exactJson(first?.object);
  return others.every(({ object }) => exactJson(object) === text) ? first : undefined;
}

export class ObjectIndex {
  readonly #texts: Text[];
  /** By the output, and then the entry file. */
  readonly #outputs: Map<InputText, Map<string, Text>> = new Map();
  /** By group and kind. A kind is indexed only once it is asked for, as far as the texts that there are by then. */
  readonly #kinds: Map<string, { read: number; byName: Map<string | null, Entry[]> }> = new Map();
  /** The answers for whole kinds, until the outputs change. */
  readonly #lists: Map<string, Entry[]> = new Map();
  /** For an entry file, the folders that are known to belong to other clusters. */
  readonly #rivals: Map<string, Set<string>> = new Map();

  constructor(
    private readonly sources: SourceFiles,
    private readonly options: RenderOptions,
  ) {
    this.#texts = [
      ...sources.given.map((file) => ({ input: sources.input(file), rank: WRITTEN, file, home: file })),
      ...options.context.map((input) => ({ input, rank: CONTEXT, file: sources.pathOf(input.name), home: "" })),
    ];
  }

  addOutput(input: InputText, file: string, entryFile: string): void {
    const add = (): Text => this.#texts[this.#texts.push({ input, rank: RENDERED, file, home: entryFile }) - 1] as Text;
    ensure(
      ensure(this.#outputs, input, () => new Map()),
      entryFile,
      add,
    ).isDropped = false;
    this.#lists.clear();
  }

  /** It is in the cluster whatever this run's roots turn out to be. */
  addContext(input: InputText, file: string, entryFile: string): void {
    this.#texts.push({ input, rank: CONTEXT, file, home: entryFile });
  }

  /** Each of these entry files starts a cluster of its own. */
  separate(entryFiles: readonly string[]): void {
    for (const own of entryFiles) {
      const rivals = ensure(this.#rivals, own, () => new Set<string>());
      for (const other of entryFiles) if (other !== own) rivals.add(branchOf(other, own));
    }
    this.#lists.clear();
  }

  /** Each output comes with its entry file. */
  keepOnly(outputs: readonly (readonly [InputText, string])[]): void {
    const kept = new Set(outputs.map(([input, entryFile]) => this.#outputs.get(input)?.get(entryFile)));
    for (const text of this.#texts) text.isDropped = text.rank === RENDERED && !kept.has(text);
    this.#lists.clear();
  }

  seenFrom(entryFile: string): View {
    const checks: (() => boolean)[] = [];
    const named: KnownObject[] = [];
    function noting<Found>(lookUp: () => Found[]): Found[] {
      const found = lookUp();
      checks.push(() => lookUp().length === found.length && lookUp().every((each, index) => each === found[index]));
      return found;
    }
    const objectsOf = (isUnreleased: boolean): KnownObjects => ({
      find: (name) => {
        const [entry] = noting(() => [this.#find(name, entryFile, isUnreleased)]);
        if (entry) named.push(entry);
        return entry;
      },
      ofKind: (group, kind) => [...noting(() => this.#ofKind(group, kind, entryFile, isUnreleased))],
    });
    return {
      objects: objectsOf(false),
      unreleased: objectsOf(true),
      found: named,
      isStale: () => !checks.every((holds) => holds()),
    };
  }

  #find({ group, kind, name, namespace }: ObjectName, entryFile: string, isUnreleased: boolean): Entry | undefined {
    const entries = this.#byName(group, kind).get(name) ?? [];
    // A file may leave its namespace to a kustomization.
    const isIn = (entry: Entry): boolean => !namespace || !entry.namespace || entry.namespace === namespace;
    const rivals = this.#rivals.get(entryFile);
    const isSeen = ({ home, isDropped }: Text): boolean => !isDropped && !rivals?.has(branchOf(home, entryFile));
    const seen = entries.filter((entry) => isSeen(entry.text) && isIn(entry));
    const among = (wanted: boolean): Entry | undefined =>
      nearest(
        seen.filter(({ text }) => !!text.input.release?.isNext === wanted),
        entryFile,
      );
    return (isUnreleased && among(true)) || among(false);
  }

  #ofKind(group: string, kind: string, entryFile: string, isUnreleased: boolean): Entry[] {
    return ensure(this.#lists, JSON.stringify([group, kind, entryFile, isUnreleased]), () =>
      [...this.#byName(group, kind)].flatMap(([name, entries]) => {
        const namespaces = new Set(entries.flatMap(({ namespace }) => namespace ?? []));
        const found = [...(namespaces.size > 0 ? namespaces : [undefined])].flatMap(
          (namespace) => this.#find({ group, kind, name: name ?? "", namespace }, entryFile, isUnreleased) ?? [],
        );
        return [...new Set(found)];
      }),
    );
  }

  #byName(group: string, kind: string): ReadonlyMap<string | null, Entry[]> {
    const index = ensure(this.#kinds, `${kind}.${group}`, () => ({ read: 0, byName: new Map() }));
    for (; index.read < this.#texts.length; index.read++) {
      const text = this.#texts[index.read] as Text;
      const { input, rank, file } = text;
      if (input.unread || !input.text.includes(kind)) continue;
      for (const manifest of rank === WRITTEN ? this.sources.manifests(file) : findManifests(input)) {
        const { reference, hasValue } = manifest;
        if (!hasValue || reference.kind !== kind || groupOf(reference.apiVersion ?? "") !== group) continue;
        const known = knownObject(manifest, fileOf(manifest, file, this.sources), this.options.variables);
        const { name, namespace } = referenceOf(known.object);
        addTo(index.byName, name, { ...known, namespace, text });
      }
    }
    return index.byName;
  }
}
