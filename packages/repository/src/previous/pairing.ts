// A repository has the same object once for each cluster, so the place of its file tells which earlier one is meant.

import { existsSync, statSync } from "node:fs";
import { addTo, ensure, identityOf, type KindRegistry, PreviousObjects } from "@kubekinds/cluster/internal";
import { exactJson } from "@kubekinds/runtime/internal";
import type { ManifestRequest } from "../applies/resolve.js";
import { findManifests } from "../documents/find-manifests.js";
import { type InputText, rootEntry } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { realPath } from "../files/repository.js";
import { readText } from "../files/texts.js";

/** Where the earlier objects of one identity are. */
interface Places {
  /** Of two in one place, kubectl applied the second last. */
  inPlace: Map<string, ManifestRequest>;
  /** Those that the work tree had beside a tag, which no cluster has. */
  unreleased: Map<string, ManifestRequest>;
  /** Of those that may have moved, the ones whose paths end most like this one. */
  nearest?: (path: string) => [string, ManifestRequest][];
}

/** A text is at the path of its file or folder, unless objects ask for it: it then has a place for each. */
export function placesOf({ askedBy, name }: InputText, path: string = name): string[] {
  return askedBy?.map(({ place }) => place) ?? [path];
}

const isUnreleased = ({ release }: InputText): boolean => !!release?.isNext;

const placed = (
  texts: readonly InputText[],
  placesOfText: (text: InputText) => string[] = placesOf,
): [string, InputText][] =>
  texts.flatMap((text) =>
    (isUnreleased(text) ? [] : placesOfText(text)).map((place): [string, InputText] => [place, text]),
  );

/** From the whole path down to nothing. */
function endingsOf(path: string): string[] {
  const parts = path.split(/[\\/]/);
  return [...parts.map((_, start) => parts.slice(start).join("/")), ""];
}

function indexByEnding<Item>(items: Iterable<Item>, pathOf: (item: Item) => string): (path: string) => Item[] {
  const byEnding = new Map<string, Item[]>();
  for (const item of items) for (const ending of endingsOf(pathOf(item))) addTo(byEnding, ending, item);
  return (path) =>
    endingsOf(path)
      .map((ending) => byEnding.get(ending))
      .find(Boolean) ?? [];
}

/** An entry for each of today's roots whose earlier self was not built. With `samePlaces`, that has the same place. */
export function uncomparedRoots(
  current: readonly InputText[],
  earlier: readonly InputText[],
  samePlaces: boolean,
): InputText[] {
  const nearest = indexByEnding(placed(earlier.filter(({ rootFile }) => rootFile)), ([place]) => place);
  const wasUnbuilt = (place: string): boolean => {
    const selves = nearest(place).filter(([other]) => !samePlaces || other === place);
    return selves.length > 0 && selves.every(([, root]) => !root.trace);
  };
  const modules = new Set(earlier.filter(({ unread }) => unread?.isModule).map(({ name }) => name));
  return current.flatMap((text): InputText[] => {
    const { name, rootFile, trace, module } = text;
    if (module && modules.has(realPath(name))) {
      const message = `the earlier ${name} is not run, so no change to it is judged; render it, and give that to --previous`;
      return [rootEntry(name, { code: "unchecked", severity: "error", message, line: 1, root: { kind: null, name } })];
    }
    if (!rootFile || !trace || !placesOf(text, realPath(name)).some(wasUnbuilt)) return [];
    const message = `the earlier ${name} was not built, so no change to it is judged; compare with a state in which it builds`;
    return [
      rootEntry(rootFile, { code: "unchecked", severity: "error", message, line: 1, root: { kind: null, name } }),
    ];
  });
}

export class EarlierManifests {
  readonly #namespace: string | undefined;
  readonly #objects: PreviousObjects<ManifestRequest>;
  readonly #places: Map<readonly ManifestRequest[], Places> = new Map();
  readonly #realPlaces: Map<InputText, string[]> = new Map();
  /** Today's texts, by their places. */
  readonly #current: Map<string, InputText> | undefined;
  /** The identities that each of today's files or roots holds. */
  readonly #contents: Map<string, Set<string>> = new Map();

  /** `current` is given if the earlier manifests are an earlier state of the same files. */
  constructor(namespace: string | undefined, current?: readonly InputText[]) {
    this.#namespace = namespace;
    this.#objects = new PreviousObjects(namespace);
    this.#current = current && new Map(placed(current, (input) => this.#realPlacesOf(input)));
  }

  /** An object is known by the name that it has once its variables are filled in. */
  add(request: ManifestRequest): void {
    this.#objects.add(request.read(), request);
    request.manifest.release();
  }

  /** Undefined if the object is new, or if several earlier ones fit equally well. */
  async find(request: ManifestRequest, kinds: KindRegistry): Promise<Manifest | undefined> {
    const candidates = this.#objects.candidatesFor(request.read(), kinds.definitionOf(request.read()));
    if (candidates.length === 0) return undefined;
    const places = ensure(this.#places, candidates, (): Places => {
      const all = candidates.flatMap((each) => placesOf(each.manifest.input).map((place) => [place, each] as const));
      const among = (isNext: boolean): Map<string, ManifestRequest> =>
        new Map(all.filter(([, each]) => isUnreleased(each.manifest.input) === isNext));
      return { inPlace: among(false), unreleased: among(true) };
    });
    const selves = new Set<ManifestRequest>();
    for (const place of this.#realPlacesOf(request.manifest.input)) {
      // An object that waits for its tag is judged when it is edited, and not again with every later change.
      const waiting = isUnreleased(request.manifest.input) ? places.unreleased.get(place) : undefined;
      const isUntouched = waiting && exactJson(waiting.read()) === exactJson(request.read());
      const self = isUntouched ? waiting : (places.inPlace.get(place) ?? (await this.#movedTo(place, places)));
      if (self) selves.add(self);
    }
    // Clusters that share this object may each have had their own, and only one that differs is changed.
    const text = selves.size > 1 && exactJson(request.read());
    const changed = text ? [...selves].find((self) => exactJson(self.read()) !== text) : undefined;
    return (changed ?? [...selves][0])?.manifest;
  }

  async #movedTo(place: string, places: Places): Promise<ManifestRequest | undefined> {
    if (!places.nearest) {
      const moved: [string, ManifestRequest][] = [];
      // If it is still where it was, a like object elsewhere is a copy and not its successor.
      for (const [from, each] of places.inPlace)
        if (!(await this.#isStillAt(from, each.manifest))) moved.push([from, each]);
      places.nearest = indexByEnding(moved, ([from]) => from);
    }
    const [first, second] = new Set(places.nearest(place).map(([, each]) => each));
    return second ? undefined : first;
  }

  /** Each file is read at most once, and only when asked about. */
  async #isStillAt(name: string, earlier: Manifest): Promise<boolean> {
    if (!this.#current) return false;
    const keyOf = (manifest: Manifest): string =>
      JSON.stringify(identityOf(manifest.read(), undefined, this.#namespace));
    if (!this.#contents.has(name)) {
      const isFile = existsSync(name) && statSync(name, { bigint: true }).isFile();
      const input = this.#current.get(name) ?? (isFile && (await readText({ name, path: name, discovered: true })));
      this.#contents.set(name, new Set(input ? [...findManifests(input)].map(keyOf) : []));
    }
    return !!this.#contents.get(name)?.has(keyOf(earlier));
  }

  #realPlacesOf(input: InputText): string[] {
    return ensure(this.#realPlaces, input, () => placesOf(input, realPath(input.name)));
  }
}
